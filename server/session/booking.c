#include "server/session/booking.h"

#include <time.h>

Seed booking_seed_of_today(void)
{
    time_t now = time(nullptr);
    struct tm date;
    char text[SEED_TEXT_MAX + 1];
    strftime(text, sizeof text, "%Y-%m-%d", gmtime_r(&now, &date));
    Seed seed = {};
    Error never;
    seed_parse(&seed, text, &never);
    return seed;
}

static void find_world(Booking *booking, BookingTerms terms)
{
    const WorldKind *kind = scene_world_kind(booking->type);
    bool named = booking->seed.text[0];
    if (!worlds_may_order(terms.worlds, kind, terms.origin)) {
        booking->slot = named ? worlds_loaded(terms.worlds, kind, &booking->seed) : nullptr;
    } else if (named || terms.proven) {
        booking->slot = named ? worlds_named(terms.worlds, kind, &booking->seed)
                              : worlds_fresh(terms.worlds, kind);
        worlds_charge(booking->slot, terms.origin);
    } else {
        booking->borrowed = true;
        booking->slot = worlds_borrow(terms.worlds, kind);
    }
    if (!booking->slot) {
        booking->substitute = named;
        booking->slot = worlds_any(terms.worlds, kind, terms.current->slot);
    }
    if (booking->slot) booking->seed = booking->slot->seed;
}

Booking booking_make(const StageWishes *wishes, BookingTerms terms)
{
    const SceneType *type = wishes->open;
    Seed today = booking_seed_of_today();
    Booking booking = {.type = type, .seed = wishes->seed, .spot = wishes->spot};
    if (!booking.seed.text[0] && !wishes->fresh_seed)
        booking.seed = !terms.settings->seed.text[0] && type->daily ? today : terms.settings->seed;

    if (type->needs_world)
        find_world(&booking, terms);
    else if (!booking.seed.text[0])
        booking.seed = worlds_new_seed(terms.worlds);
    booking.daily = booking.seed.value == today.value;
    return booking;
}

Booking booking_confirm(Booking *booking, Worlds *worlds, uint64_t origin)
{
    WorldSlot *borrowed = booking->borrowed ? booking->slot : nullptr;
    booking->borrowed = false;
    if (!borrowed || !worlds_may_order(worlds, borrowed->kind, origin)) return (Booking){};
    bool claimed = worlds_claim(worlds, borrowed);
    WorldSlot *slot = claimed ? nullptr : worlds_fresh(worlds, borrowed->kind);
    worlds_charge(claimed ? borrowed : slot, origin);
    return slot ? (Booking){.type = booking->type, .seed = slot->seed, .slot = slot} : (Booking){};
}

bool booking_is_ready(const Booking *booking)
{
    return booking->type && !(booking->slot && booking->slot->making);
}

SceneSetup booking_setup(const Booking *booking)
{
    return (SceneSetup){.seed = booking->seed,
                        .daily = booking->daily,
                        .spot = booking->spot,
                        .any_world = booking->slot ? booking->slot->world : nullptr,
                        .isa = isa_best()};
}

void booking_cancel(Booking *booking)
{
    worlds_release(booking->slot);
    *booking = (Booking){};
}
