#include "common/scenes/run/game.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/numbers.h"

enum {
    STEP_HEIGHT = 4 * UNIT, /* a runner this far short of a ledge scrambles up */
    ABYSS = -BODY_HEIGHT,
    CRATE_DRAG_PERCENT = 35,
    DRAG_RECOVERY = 3, /* speed a tick */
    SINK_SPEED = 72,
    SINK_TICKS_MAX = 240, /* of free fall, by which time it is out of sight */
    BIRD_ALARM = 40 * UNIT,
    BOMB_ALARM = SIGHT_AHEAD + 10 * UNIT,
};

void game_start(Game *game, uint64_t seed)
{
    *game = (Game){.course = course_start(seed), .grounded = true, .speed = rules_cruise_speed(0)};
    game->y = game->course.last.top;
    for (int i = ROOFS_BEHIND; i < ROOFS_KEPT; i++) {
        game->sites[i].roof = game->course.last;
        course_extend(&game->course);
    }
}

int game_site_top(const Game *game, const Site *site)
{
    if (site->roof.kind != ROOF_CRUMBLING || !site->touched) return site->roof.top;
    int sunk = MIN(MIN(game->tick - site->touched, SINK_TICKS_MAX) * SINK_SPEED, CRUMBLE_DEPTH);
    int falling = site->passed ? MIN(game->tick - site->passed, SINK_TICKS_MAX) : 0;
    return site->roof.top - sunk - 4 * falling * falling;
}

static void note(const Game *game, int *when, bool happens)
{
    if (happens && !*when) *when = game->tick;
}

static void end(Game *game, Fate fate)
{
    game->fate = fate;
    game->ended = game->tick;
}

static void use_buttons(Game *game, unsigned buttons)
{
    if (buttons & BUTTON_PRESS) game->held = true, game->buffered = BUFFER_TICKS + 1;
    if (buttons & BUTTON_RELEASE) game->held = false;

    bool rested = !game->jumped || game->tick - game->jumped >= JUMP_SPACING_TICKS;
    if (game->buffered && (game->grounded || game->grace) && rested) {
        game->climb = JUMP_SPEED;
        game->jumped = game->tick;
        game->lifted = true;
        game->grounded = false;
        game->buffered = game->grace = 0;
    }
    if (game->climb <= 0) game->lifted = false;
    if (game->lifted && !game->held && game->tick - game->jumped >= HOP_TICKS) {
        game->lifted = false;
        game->cut = game->tick;
    }
    if (game->buffered) game->buffered--;
    if (game->grace) game->grace--;
}

static void move(Game *game)
{
    game->drag = MAX(game->drag - DRAG_RECOVERY, 0);
    game->speed = rules_cruise_speed(game->x) - game->drag;
    game->x += game->speed;
    if (!game->grounded) {
        game->climb = rules_pull(game->climb, game->lifted);
        game->y += game->climb;
    }
}

static void leave_site(Game *game)
{
    game->sites[ROOFS_BEHIND].passed = game->tick;
    memmove(game->sites, game->sites + 1, sizeof game->sites - sizeof *game->sites);
    game->sites[ROOFS_KEPT - 1] = (Site){.roof = game->course.last};
    course_extend(&game->course);
    if (game->grounded) game->grace = GRACE_TICKS;
    game->grounded = false;
}

/* What coming short of the next roof is called. */
static Fate shortfall(const Game *game, Fate otherwise)
{
    if (game_site(game)->roof.kind == ROOF_CRANE) return FATE_CRANE;
    return game->sites[ROOFS_BEHIND - 1].roof.kind == ROOF_CRUMBLING ? FATE_CRUMBLED : otherwise;
}

static void meet_wall(Game *game, Site *site)
{
    const Roof *roof = &site->roof;
    int head = game->y + BODY_HEIGHT;
    if (roof->kind == ROOF_CORRIDOR && head > roof->top + CORRIDOR_HEIGHT + STEP_HEIGHT / 2)
        end(game, FATE_LINTEL);
    else if (game->y < roof->top - STEP_HEIGHT)
        end(game, shortfall(game, FATE_WALL));
    else
        site->entered = game->tick;
    if (game->fate != FATE_RUNNING) game->x = roof->left - BODY_REACH;
}

static void meet_roof(Game *game, Site *site)
{
    int top = game_site_top(game, site), headroom = top + CORRIDOR_HEIGHT - BODY_HEIGHT;
    if (site->roof.kind == ROOF_CORRIDOR && game->y > headroom) {
        game->y = headroom;
        game->climb = MIN(game->climb, 0);
    }
    if (!game->grounded && game->y <= top && game->climb <= 0) {
        game->grounded = true;
        game->landed = game->tick;
        game->impact = -game->climb;
        game->climb = 0;
        note(game, &site->touched, true);
    }
    if (game->grounded) game->y = top;
}

static void meet_obstacle(Game *game, Site *site)
{
    const Roof *roof = &site->roof;
    bool bomb = roof->kind == ROOF_BOMBED;
    if (!roof->obstacle || site->struck) return;
    if (abs(game->x - roof->obstacle) >= BODY_REACH + (bomb ? BOMB_REACH : CRATE_REACH)) return;
    if (game->y >= roof->top + (bomb ? BOMB_HEIGHT : CRATE_HEIGHT) - STEP_HEIGHT / 2) return;
    site->struck = game->tick;
    if (bomb) {
        end(game, FATE_BOMB);
    } else {
        game->stumbled = game->tick;
        game->drag = rules_cruise_speed(game->x) * CRATE_DRAG_PERCENT / 100;
    }
}

static void raise_alarms(Game *game)
{
    for (Site *site = game->sites + ROOFS_BEHIND; site <= game->sites + ROOFS_BEHIND + 1; site++) {
        note(game, &site->neared, site->roof.left - game->x < BIRD_ALARM);
        if (site->roof.kind == ROOF_BOMBED)
            note(game, &site->bombed, site->roof.obstacle - game->x < BOMB_ALARM);
    }
}

void game_step(Game *game, unsigned buttons)
{
    /* The clock stops in the end, so that a game left on its last screen cannot overflow it. */
    if (game->tick < 2 * RUN_TICKS_MAX) game->tick++;
    if (game->fate != FATE_RUNNING) return;

    use_buttons(game, buttons);
    move(game);
    Site *site = &game->sites[ROOFS_BEHIND];
    if (game->x - BODY_REACH > site->roof.right) leave_site(game);
    raise_alarms(game);

    bool under_crane =
        site->roof.kind == ROOF_CRANE && game->y + BODY_HEIGHT < site->roof.top - CRANE_DEPTH;
    if (!site->entered && game->x + BODY_REACH >= site->roof.left && !under_crane)
        meet_wall(game, site);
    if (site->entered) {
        meet_roof(game, site);
        meet_obstacle(game, site);
    }
    if (game->fate != FATE_RUNNING) return;
    if (game->y < ABYSS) end(game, shortfall(game, FATE_FELL));
    if (game_score(game) >= FINISH_METRES || game->tick >= RUN_TICKS_MAX) end(game, FATE_FINISHED);
}
