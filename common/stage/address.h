/* The command that opens a scene, as the visitor is told it. */
#pragma once

#include "common/scenes/scene.h"

typedef struct {
    char text[48];
} Address;

/* `ssh_port` is the server's, or nullptr or empty if it has none. */
Address address_of(const SceneType *type, const char *ssh_port);
