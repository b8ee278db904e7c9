#include "core/os/folder.h"

#include <dirent.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool folder_create(const char *path) {
    return mkdir(path, 0777) == 0;
}

bool folder_delete(const char *path) {
    return rmdir(path) == 0;
}

bool folder_enter(const char *path) {
    return chdir(path) == 0;
}

bool folder_current(char path[PATH_CAPACITY]) {
    if (!getcwd(path, PATH_CAPACITY - 1))
        return false;
    size_t length = strlen(path);
    if (path[length - 1] != '/')
        memcpy(path + length, "/", 2);
    return true;
}

bool folder_visit(const char *path, void (*visit)(void *context, const char *name), void *context) {
    DIR *folder = opendir(path);
    if (!folder)
        return false;
    for (const struct dirent *entry = readdir(folder); entry; entry = readdir(folder))
        visit(context, entry->d_name);
    closedir(folder);
    return true;
}
