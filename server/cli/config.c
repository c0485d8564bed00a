#include "server/cli/config.h"

#include <ctype.h>
#include <errno.h>
#include <libgen.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <uv.h>

#include "common/base/numbers.h"
#include "server/base/log.h"
#include "server/cli/ini_file.h"
#include "server/cli/suggest.h"
#include "server/cli/values.h"
#include "server/net/endpoint.h"
#include "server/net/web_origins.h"
#include "server/store/store.h"
#include "server/store/url.h"

#define VARIABLE_PREFIX "TTYSCAPE_"
#define BLANKS " \t\r\n"

/* Each source writes over the one before, so a bad value is refused even where it would lose. */
typedef struct {
    Settings settings;
    bool is_public;
    char bare_ports[OPTIONS_MAX][sizeof "65535"]; /* by row; empty where an address was given */
    int lines[OPTIONS_MAX];                       /* by row: where the file set it */
} Draft;

typedef struct {
    char text[48];
} Key;

/* The option's name for a key or variable, whatever its letter case and separators. */
static Key key_of(const char *written, size_t length)
{
    Key key = {""};
    for (size_t i = 0; i < MIN(length, sizeof key.text - 1); i++)
        key.text[i] = strchr("_ ", written[i]) ? '-' : (char)tolower((unsigned char)written[i]);
    return key;
}

static const char *nearest_setting(const Key *key)
{
    Suggestion suggestion = suggestion_start(key->text);
    for (const Option *option = SERVE_OPTIONS; option->name; option++)
        if (option->detail) suggestion_offer(&suggestion, option->name);
    return suggestion.best;
}

static bool parse_port_on(Endpoint *endpoint, const char *host, const char *port, Error *error)
{
    char text[32];
    snprintf(text, sizeof text, "%s:%s", host, port);
    return endpoint_parse(endpoint, text, error);
}

static bool set_endpoint(Draft *draft, const Option *option, Endpoint *endpoint, const char *text,
                         Error *error)
{
    char *bare_port = draft->bare_ports[option - SERVE_OPTIONS];
    *bare_port = '\0';
    if (!*text || text[strspn(text, "0123456789")]) return endpoint_parse(endpoint, text, error);
    int port = 0;
    if (!parse_number(text, 0, UINT16_MAX, &port, error)) return false;
    snprintf(bare_port, sizeof draft->bare_ports[0], "%hu", (unsigned short)port);
    return parse_port_on(endpoint, "127.0.0.1", bare_port, error);
}

static bool set_text(char *place, const char *text, Error *error)
{
    if (!*text) return error_set(error, "the value is empty");
    if (*text == '~') return error_set(error, "only a shell expands '~'; write the whole path");
    if (snprintf(place, PATH_MAX, "%s", text) >= PATH_MAX)
        return error_set(error, "the value is longer than %d bytes", PATH_MAX - 1);
    return true;
}

static bool check_store(const char *url, Error *error)
{
    Store *store = store_create(&(StoreSetup){.url = url, .folder = ""}, error);
    if (!store) return false;
    store_destroy(store);
    return true;
}

static bool set_value(Draft *draft, const Option *option, const char *text, Error *error)
{
    const Field *field = option->detail;
    void *place = (char *)&draft->settings + field->offset;
    switch (field->kind) {
    case FIELD_NUMBER:
        return parse_number(text, field->low, field->high, place, error);
    case FIELD_SEED:
        return seed_parse(place, text, error);
    case FIELD_NETWORKS:
        return networks_parse(place, text, error);
    case FIELD_TEXT:
        return set_text(place, text, error);
    case FIELD_STORE:
        return set_text(place, text, error) && check_store(text, error);
    case FIELD_DOOR:
    case FIELD_PRIVATE:
        return set_endpoint(draft, option, place, text, error);
    case FIELD_ORIGINS:
        return set_text(place, text, error) && web_origins_check(text, error);
    case FIELD_PUBLIC:
        break;
    }
    return parse_switch(text, &draft->is_public, error);
}

/* Drops the spaces around it, and the CR that a script or an env file with CRLF leaves. */
static bool set_trimmed(Draft *draft, const Option *option, const char *text, Error *error)
{
    text += strspn(text, BLANKS);
    size_t length = strlen(text);
    while (length && strchr(BLANKS, text[length - 1])) length--;
    char *trimmed = strndup(text, length);
    bool ok =
        trimmed ? set_value(draft, option, trimmed, error) : error_set(error, "out of memory");
    free(trimmed);
    return ok;
}

static bool take_file_entry(void *owner, const char *written, const char *value, int line,
                            Error *error)
{
    Draft *draft = owner;
    Key key = key_of(written, strlen(written));
    const Option *option = option_find(SERVE_OPTIONS, key.text);
    if (!option || !option->detail) {
        const char *nearest = nearest_setting(&key);
        if (nearest)
            return error_set(error, "unknown key '%.48s'; did you mean '%s'?", written, nearest);
        return error_set(error, "unknown key '%.48s'; 'ttyscape serve --help' lists the settings",
                         written);
    }
    int *first_line = &draft->lines[option - SERVE_OPTIONS];
    if (*first_line)
        return error_set(error, "'%s' is already set on line %d; keep one of the two", option->name,
                         *first_line);
    *first_line = line;
    if (!*value)
        return error_set(error, "'%s' has no value; give one, or remove the line", option->name);
    return set_value(draft, option, value, error) || error_prefix(error, "%s", option->name);
}

/* A name that is no setting's is no error, for others use the prefix too: Kubernetes does. */
static bool take_variable(Draft *draft, const char *variable, Error *error)
{
    const char *name = variable + strlen(VARIABLE_PREFIX), *equals = strchr(variable, '=');
    if (!equals || !equals[1 + strspn(equals + 1, BLANKS)]) return true;
    int length = (int)(equals - variable);
    Key key = key_of(name, equals - name);
    const Option *option = option_find(SERVE_OPTIONS, key.text);
    if (option)
        return !option->detail || set_trimmed(draft, option, equals + 1, error) ||
               error_prefix(error, "%.*s", length, variable);
    const char *nearest = nearest_setting(&key);
    if (nearest)
        log_event(LOG_LEVEL_WARNING, "ignoring the variable %.*s; did you mean the setting '%s'?",
                  length, variable, nearest);
    return true;
}

static const char *variable_or_null(const char *name)
{
    const char *value = getenv(name);
    return value && *value ? value : nullptr;
}

static bool take_file(Draft *draft, const Arguments *arguments, Error *error)
{
    const char *path = argument_given(arguments, "config");
    if (!path) path = variable_or_null(VARIABLE_PREFIX "CONFIG");
    const char *from_systemd = variable_or_null("CONFIGURATION_DIRECTORY");
    char usual[PATH_MAX];
    if (!path && from_systemd) {
        snprintf(usual, sizeof usual, "%s/ttyscape.ini", from_systemd);
        if (access(usual, F_OK) == 0 || errno != ENOENT) path = usual;
    }
    return !path || ini_file_read(path, take_file_entry, draft, error);
}

static bool take_sources(Draft *draft, const Arguments *arguments, Error *error)
{
    for (const Option *option = SERVE_OPTIONS; option->name; option++)
        if (option->fallback && !set_value(draft, option, option->fallback, error)) return false;

    if (!take_file(draft, arguments, error)) return false;

    for (char **variable = environ; *variable; variable++)
        if (strncmp(*variable, VARIABLE_PREFIX, strlen(VARIABLE_PREFIX)) == 0 &&
            !take_variable(draft, *variable, error))
            return false;

    for (const Option *option = SERVE_OPTIONS; option->name; option++) {
        const char *text = option->detail ? argument_given(arguments, option->name) : nullptr;
        if (text && !set_trimmed(draft, option, option->value ? text : "yes", error))
            return error_prefix(error, "--%s", option->name);
    }
    return true;
}

static bool open_to_public(Draft *draft, Error *error)
{
    for (const Option *option = SERVE_OPTIONS; option->name; option++) {
        const Field *field = option->detail;
        const char *port = draft->bare_ports[option - SERVE_OPTIONS];
        if (*port && field->kind == FIELD_DOOR &&
            !parse_port_on((void *)((char *)&draft->settings + field->offset), "", port, error))
            return false;
    }
    return true;
}

static bool default_state_dir(char path[PATH_MAX], Error *error)
{
    const char *from_systemd = variable_or_null("STATE_DIRECTORY");
    const char *state_home = variable_or_null("XDG_STATE_HOME");
    char home[PATH_MAX / 2];
    if (from_systemd)
        snprintf(path, PATH_MAX, "%.*s", (int)strcspn(from_systemd, ":"), from_systemd);
    else if (state_home && *state_home == '/')
        snprintf(path, PATH_MAX, "%s/ttyscape", state_home);
    else if (uv_os_homedir(home, &(size_t){sizeof home}) == 0 && *home)
        snprintf(path, PATH_MAX, "%s/.local/state/ttyscape", home);
    else
        return error_set(error, "this user has no home folder; set HOME or TTYSCAPE_STATE_DIR");
    return true;
}

int config_core_count(void)
{
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
}

bool config_load(Settings *settings, const Arguments *arguments, Error *error)
{
    int cores = config_core_count();
    Draft draft = {.settings.workers = MIN(cores, WORKERS_MAX)};
    if (!take_sources(&draft, arguments, error)) return false;
    if (draft.is_public && !open_to_public(&draft, error)) return false;
    if (!*draft.settings.state_dir && !default_state_dir(draft.settings.state_dir, error))
        return false;
    *settings = draft.settings;
    return true;
}

typedef struct {
    char text[PATH_MAX];
} ValueText;

/* Empty for a setting that has no value, or no place in Settings. */
static ValueText format_value(const Settings *settings, const Field *field)
{
    ValueText value = {""};
    const void *place = (const char *)settings + field->offset;
    if (field->kind == FIELD_NUMBER)
        snprintf(value.text, sizeof value.text, "%d", *(const int *)place);
    else if (field->kind == FIELD_DOOR || field->kind == FIELD_PRIVATE)
        snprintf(value.text, sizeof value.text, "%s", endpoint_format(place).text);
    else if (field->kind == FIELD_NETWORKS)
        snprintf(value.text, sizeof value.text, "%s", networks_format(place).text);
    else if (field->kind == FIELD_SEED)
        snprintf(value.text, sizeof value.text, "%s", ((const Seed *)place)->text);
    else if (field->kind == FIELD_TEXT || field->kind == FIELD_STORE ||
             field->kind == FIELD_ORIGINS)
        snprintf(value.text, sizeof value.text, "%s", (const char *)place);
    return value;
}

void config_print(const Settings *settings, FILE *out)
{
    for (const Option *option = SERVE_OPTIONS; option->name; option++) {
        if (!option->detail) continue;
        ValueText value = format_value(settings, option->detail);
        if (((const Field *)option->detail)->kind == FIELD_STORE)
            url_conceal(settings->store, value.text, sizeof value.text);
        if (*value.text) fprintf(out, "%s = %s\n", option->name, value.text);
    }
}

void config_reload(Settings *settings, const Settings *fresh)
{
    for (const Option *option = SERVE_OPTIONS; option->name; option++) {
        const Field *field = option->detail;
        if (!field) continue;
        ValueText value = format_value(fresh, field);
        if (strcmp(value.text, format_value(settings, field).text) == 0) continue;
        if (field->needs_restart) {
            log_event(LOG_LEVEL_WARNING, "the change to %s needs a restart", option->name);
            continue;
        }
        memcpy((char *)settings + field->offset, (const char *)fresh + field->offset, field->size);
        log_event(LOG_LEVEL_INFO, "%s is now %s", option->name, *value.text ? value.text : "unset");
    }
}

static bool reach_state_dir(const Settings *settings, bool makes, Error *error)
{
    const char *path = settings->state_dir;
    char part[PATH_MAX + sizeof "/."];
    snprintf(part, sizeof part, "%s/.", path);
    for (char *slash = strchr(part + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        bool is_foreseen = !makes && lstat(part, &(struct stat){}) != 0;
        if (is_foreseen && errno == ENOENT && access(dirname(part), W_OK | X_OK) == 0) return true;
        if (is_foreseen || (makes && mkdir(part, S_IRWXU) != 0 && errno != EEXIST))
            return error_set(error, "cannot make the state folder %.200s: %s; see --state-dir",
                             path, strerror(errno));
        *slash = '/';
    }
    if (access(part, W_OK) != 0)
        return error_set(error, "cannot write in the state folder %.200s: %s; see --state-dir",
                         path, strerror(errno));
    return true;
}

bool config_make_state_dir(const Settings *settings, Error *error)
{
    return reach_state_dir(settings, true, error);
}

bool config_check_state_dir(const Settings *settings, Error *error)
{
    return reach_state_dir(settings, false, error);
}
