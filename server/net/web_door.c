#include "server/net/web_door.h"

#include <string.h>

#include "common/scenes/table.h"
#include "server/base/clock.h"
#include "server/net/endpoint.h"
#include "server/net/web_assets.h"
#include "server/net/web_origins.h"
#include "server/net/web_wishes.h"

#define SOCKET_PATH "/ws"
#define USUAL_SCENE "fly"
constexpr uint64_t SCORES_WAIT = 3 * SECOND;

static void send_asset(HttpConnection *http, const HttpRequest *request, const WebAsset *asset)
{
    bool gzips = request->accepts_gzip && asset->gzipped;
    /* A cache compares tags weakly, so only the quoted part counts. */
    bool is_known = strstr(request->if_none_match, strchr(asset->etag, '"'));
    http_answer(http, &(HttpReply){.status = is_known ? HTTP_NOT_MODIFIED : HTTP_OK,
                                   .content_type = asset->content_type,
                                   .etag = asset->etag,
                                   .body = gzips ? asset->gzipped : asset->bytes,
                                   .size = gzips ? asset->gzipped_size : asset->size,
                                   .is_gzipped = gzips,
                                   .is_constant = true});
}

static void send_scores(HttpConnection *http)
{
    const Lobby *lobby = &http->connection.crowd->lobby;
    const char *json = nullptr;
    bool is_settled = lobby->read_scores(lobby->owner, &json);
    if (json)
        http_answer(http, &(HttpReply){.status = HTTP_OK,
                                       .content_type = "application/json",
                                       .body = json,
                                       .size = strlen(json)});
    else if (is_settled || clock_now() - http->asked_at >= SCORES_WAIT)
        http_answer_line(http, HTTP_UNAVAILABLE, "the scores cannot be read just now");
    else
        http_put_off(http, send_scores);
}

static void open_scene(HttpConnection *http, const HttpRequest *request, const char *name)
{
    WebWishes wishes = {.seed = http_request_argument(request, "seed"),
                        .size = http_request_argument(request, "size"),
                        .term = http_request_argument(request, "term"),
                        .colors = http_request_argument(request, "colors"),
                        .glyphs = http_request_argument(request, "glyphs"),
                        .fps = http_request_argument(request, "fps"),
                        .is_stream = !http->is_websocket};
    Visit *visit = &http->connection.visit;
    Error error;
    if (!name) name = http_request_argument(request, "scene");
    const SceneType *scene = scene_find(name ? name : USUAL_SCENE, &error);
    if (!scene) {
        http_answer_line(http, HTTP_NOT_FOUND, error.message);
    } else if (!web_wishes_apply(&wishes, scene->name, visit, &error)) {
        http_answer_line(http, HTTP_BAD_REQUEST, error.message);
    } else if (request->accepts_html && !http->is_websocket) {
        send_asset(http, request, web_asset_find("/"));
    } else {
        http_begin_visit(http);
    }
}

/* Any site can point its own name at 127.0.0.1, and its page then seems to be this door's. Such a
 * door has a name of its own only behind a proxy. */
static bool believes_host(const HttpConnection *http, const HttpRequest *request)
{
    return !http->site->is_on_loopback || !endpoint_is_loopback(&http->peer) ||
           request->forwarded_for[0] || web_host_is_local(request->host);
}

/* Only a browser sends an Origin, and no page can choose these headers for a WebSocket. */
static bool is_welcome(const HttpConnection *http, const HttpRequest *request)
{
    const char *origin = request->origin;
    return !origin[0] ||
           (believes_host(http, request) && web_origin_is_host(origin, request->host)) ||
           web_origin_is_host(origin, request->forwarded_host) ||
           web_origins_contain(http->connection.crowd->settings->http_origins, origin);
}

static bool upgrades(const HttpConnection *http, const HttpRequest *request)
{
    return strcmp(request->path, SOCKET_PATH) == 0 && is_welcome(http, request);
}

static void open_socket(HttpConnection *http, const HttpRequest *request)
{
    if (http->is_websocket) {
        open_scene(http, request, nullptr);
    } else if (request->wants_websocket) {
        Error error;
        error_set(&error, "the page at %.80s is another site's, and http-origins does not list it",
                  request->origin);
        http_refuse(http, HTTP_FORBIDDEN, error.message);
    } else {
        http_answer_line(http, HTTP_BAD_REQUEST,
                         "this is a WebSocket (version 13, no subprotocol); a proxy must pass on "
                         "the Upgrade and Connection headers");
    }
}

static void handle(HttpConnection *http, const HttpRequest *request)
{
    const char *path = request->path;
    const WebAsset *asset = web_asset_find(path);
    if (strcmp(path, "/") == 0)
        open_scene(http, request, nullptr);
    else if (asset)
        send_asset(http, request, asset);
    else if (strcmp(path, SOCKET_PATH) == 0)
        open_socket(http, request);
    else if (strcmp(path, "/scores.json") == 0)
        send_scores(http);
    else if (strcmp(path, "/healthz") == 0)
        http_answer_health(http, http->connection.crowd->counters);
    else
        open_scene(http, request, path + 1);
}

HttpSite web_door_site(void)
{
    return (HttpSite){.handle = handle, .upgrades = upgrades};
}
