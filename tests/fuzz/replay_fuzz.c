/* Any bytes, as a stored or live run: it must play, end and draw. */
#include <stdlib.h>
#include <string.h>

#include "common/scenes/run/picture.h"

/* The bytes before the inputs. */
typedef struct {
    uint8_t seed, cols, rows, look;
    char nickname[NICKNAME_MAX + 1];
} Header;

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Header header;
    if (size < sizeof header) return 0;
    memcpy(&header, data, sizeof header);
    uint32_t input_size = (uint32_t)(size - sizeof header);
    Replay *replay = replay_create(input_size);
    *replay = (Replay){
        .game = RUN_GAME, .rules = RUN_RULES, .seed.value = header.seed, .input_size = input_size};
    memcpy(replay->nickname, header.nickname, sizeof header.nickname);
    memcpy(replay->inputs, data + sizeof header, input_size);

    Playback playback = {};
    Canvas canvas = {};
    Look look = {header.look % COLORS_COUNT, header.look / COLORS_COUNT % GLYPHS_COUNT};
    if (playback_load(&playback, replay) && !playback_extend(&playback, replay)) abort();
    while (playback.replay && game_ticks_over(&playback.game) < PICTURE_STILL_TICKS) {
        playback_step(&playback);
        if (playback.offset > input_size || playback.game.ended > RUN_TICKS_MAX) abort();
        if (playback.game.tick % 151 == 0 &&
            canvas_begin(&canvas, 1 + header.cols / 2, 1 + header.rows / 4, look))
            picture_draw(&canvas, &playback.game, (PictureExtras){.ghost = &playback});
    }
    canvas_free(&canvas);
    playback_free(&playback);
    free(replay);
    return 0;
}
