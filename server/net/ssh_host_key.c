#include "server/net/ssh_host_key.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "server/base/log.h"

#define FILE_NAME "ssh_host_ed25519_key"

static ssh_key read_key(const char *path, const char *remedy, Error *error)
{
    if (access(path, R_OK) != 0) {
        error_set(error, "cannot read the SSH host key %s: %s", path, strerror(errno));
        return nullptr;
    }
    ssh_key key = nullptr;
    /* With no passphrase at all, OpenSSL would ask for one on the terminal. */
    if (ssh_pki_import_privkey_file(path, "", nullptr, nullptr, &key) == SSH_OK &&
        ssh_key_type(key) == SSH_KEYTYPE_ED25519)
        return key;
    ssh_key_free(key);
    error_set(error, "the SSH host key %s is damaged, has a passphrase or is not ed25519; %s", path,
              remedy);
    return nullptr;
}

static int generate(ssh_key *key)
{
#if LIBSSH_VERSION_INT >= SSH_VERSION_INT(0, 12, 0)
    return ssh_pki_generate_key(SSH_KEYTYPE_ED25519, nullptr, key);
#else
    return ssh_pki_generate(SSH_KEYTYPE_ED25519, 0, key);
#endif
}

static bool write_new_key(int fd)
{
    ssh_key key = nullptr;
    char *text = nullptr;
    errno = ENOMEM;
    bool written = generate(&key) == SSH_OK &&
                   ssh_pki_export_privkey_base64(key, nullptr, nullptr, nullptr, &text) == SSH_OK &&
                   dprintf(fd, "%s", text) == (int)strlen(text) && fsync(fd) == 0;
    ssh_string_free_char(text);
    ssh_key_free(key);
    return written;
}

static void sync_folder(const char *folder)
{
    int fd = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (fd < 0) return;
    fsync(fd);
    close(fd);
}

/* The file appears whole or not at all, and link never replaces a key that another server has just
 * made in the same folder. */
static bool make_key(const char *folder, const char *path, Error *error)
{
    char draft[PATH_MAX + sizeof "/" FILE_NAME ".XXXXXX"];
    snprintf(draft, sizeof draft, "%s/" FILE_NAME ".XXXXXX", folder);
    int fd = mkostemp(draft, O_CLOEXEC);
    bool made = fd >= 0 && write_new_key(fd) && (link(draft, path) == 0 || errno == EEXIST);
    if (!made) error_set(error, "cannot write the SSH host key %s: %s", path, strerror(errno));
    if (fd < 0) return false;
    close(fd);
    unlink(draft);
    sync_folder(folder);
    return made;
}

static void log_fingerprint(ssh_key key)
{
    unsigned char *hash = nullptr;
    size_t size = 0;
    if (ssh_get_publickey_hash(key, SSH_PUBLICKEY_HASH_SHA256, &hash, &size) != SSH_OK) return;
    char *fingerprint = ssh_get_fingerprint_hash(SSH_PUBLICKEY_HASH_SHA256, hash, size);
    if (fingerprint) log_event(LOG_LEVEL_INFO, "ssh host key %s", fingerprint);
    ssh_string_free_char(fingerprint);
    ssh_clean_pubkey_hash(&hash);
}

typedef struct {
    char path[PATH_MAX + sizeof "/" FILE_NAME];
    const char *remedy;
    bool is_to_be_made;
} KeyFile;

static KeyFile find_key(const Settings *settings)
{
    KeyFile file = {.remedy = "make one with ssh-keygen -t ed25519 -N ''"};
    snprintf(file.path, sizeof file.path, "%s", settings->host_key);
    if (file.path[0]) return file;
    snprintf(file.path, sizeof file.path, "%s/" FILE_NAME, settings->state_dir);
    file.remedy = "restore it, or remove it to get a new one";
    file.is_to_be_made = lstat(file.path, &(struct stat){}) != 0 && errno == ENOENT;
    return file;
}

ssh_key ssh_host_key_load(const Settings *settings, Error *error)
{
    KeyFile file = find_key(settings);
    if (file.is_to_be_made && !make_key(settings->state_dir, file.path, error)) return nullptr;
    ssh_key key = read_key(file.path, file.remedy, error);
    if (key) log_fingerprint(key);
    return key;
}

bool ssh_host_key_check(const Settings *settings, Error *error)
{
    KeyFile file = find_key(settings);
    if (file.is_to_be_made) return true;
    ssh_key key = read_key(file.path, file.remedy, error);
    if (!key) return false;
    ssh_key_free(key);
    return true;
}
