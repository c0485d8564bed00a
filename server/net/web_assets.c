#include "server/net/web_assets.h"

#include <string.h>

const WebAsset *web_asset_find(const char *path)
{
    for (const WebAsset *asset = WEB_ASSETS; asset->path; asset++)
        if (strcmp(asset->path, path) == 0) return asset;
    return nullptr;
}
