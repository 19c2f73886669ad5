/* Preloaded, this makes a file system behave as those of clusters can.
 *
 * LOCK_ERRNO  the error of every flock.
 * LOSE        what is written to a file whose first bytes are these is lost, and, as over NFS, only
 *             a sync or a close says so.
 * TRACE       a directory whose every sync copies its manifest to `synced` in the current one. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define REAL(name) ((__typeof__(&name))dlsym(RTLD_NEXT, #name))

static ino_t losing;

static int is_losing(int fd) {
    struct stat file;
    return losing && fstat(fd, &file) == 0 && file.st_ino == losing;
}

static int quota(int is_over, int result) {
    if (is_over) errno = EDQUOT;
    return is_over ? -1 : result;
}

ssize_t write(int fd, const void *bytes, size_t length) {
    const char *start = getenv("LOSE");
    struct stat file;
    if (fd > 2 && start && length >= strlen(start) && !memcmp(bytes, start, strlen(start)) &&
        fstat(fd, &file) == 0)
        losing = file.st_ino;
    return is_losing(fd) ? (ssize_t)length : REAL(write)(fd, bytes, length);
}

int fdatasync(int fd) { return quota(is_losing(fd), 0); }

int fsync(int fd) {
    struct stat file, traced;
    char manifest[4096];
    const char *folder = getenv("TRACE");
    if (folder && fstat(fd, &file) == 0 && stat(folder, &traced) == 0 && file.st_ino == traced.st_ino) {
        snprintf(manifest, sizeof manifest, "%s/manifest.json", folder);
        unlink("synced");
        if (link(manifest, "synced") != 0) return -1;
    }
    return fdatasync(fd);
}

int close(int fd) {
    int is_over = is_losing(fd);
    return quota(is_over, REAL(close)(fd));
}

int flock(int fd, int how) {
    const char *error = getenv("LOCK_ERRNO");
    if (error) errno = atoi(error);
    return error ? -1 : REAL(flock)(fd, how);
}
