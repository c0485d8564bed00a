/* The Tab menu: scenes, seed, colours and glyphs. A zeroed Menu has made no choices. */
#pragma once

#include "common/stage/preview.h"

typedef struct {
    const SceneType *current;
    Seed current_seed;
    const char *ssh_port; /* the server's, or nullptr or empty if it has none */
    int cursor;
    bool typing;
    bool moved_by_letter; /* the cursor, last, and not by an arrow */
    char typed[SEED_TEXT_MAX + 1];
    int colors, glyphs; /* 0 follows the detection; else one more than the value chosen */
} Menu;

typedef struct {
    bool close;
    const SceneType *open;
    Seed seed; /* empty for the one that the scene usually opens on */
} MenuChoice;

void menu_open(Menu *menu, const SceneType *current, Seed seed);

/* Whether that key would be part of a seed, and so is no command. */
bool menu_takes_as_text(const Menu *menu, uint32_t key);

MenuChoice menu_press(Menu *menu, uint32_t key);

/* `detected`, with whatever the visitor chose instead. */
Look menu_look(const Menu *menu, Look detected);

/* The scene under the cursor, or nullptr. */
const SceneType *menu_scene(const Menu *menu);

/* The preview must be of that scene. */
void menu_draw(const Menu *menu, Preview *preview, Canvas *canvas);
