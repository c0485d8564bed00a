#include "common/stage/address.h"

#include <stdio.h>
#include <string.h>

Address address_of(const SceneType *type, const char *ssh_port)
{
    Address address;
    if (!ssh_port || !ssh_port[0])
        snprintf(address.text, sizeof address.text, "ttyscape play %s", type->name);
    else if (strcmp(ssh_port, "22") == 0)
        snprintf(address.text, sizeof address.text, "ssh %s@THIS-HOST", type->name);
    else
        snprintf(address.text, sizeof address.text, "ssh -p %s %s@THIS-HOST", ssh_port, type->name);
    return address;
}
