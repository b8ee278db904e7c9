#include "commands/tools/terminal/replay_messages.h"

#include <stdio.h>

#include "commands/replay/file_messages.h"

Replay *replay_open_for_cli(const char *path) {
    Trouble trouble = {0};
    Replay *replay = player_open(path, NULL, &trouble);
    if (replay)
        trouble = replay->log.container.ending;
    if (trouble.kind == TROUBLE_NONE)
        return replay;
    fprintf(stderr, "tumble: %s", file_message(path, CONTAINER_LOG, FILE_READING, trouble).text);
    if (replay && replay->log.container.chunks.count > 0) {
        fprintf(stderr, "; it plays up to frame %d\n", replay->log.length);
        return replay;
    }
    fputc('\n', stderr);
    if (replay)
        player_free(replay);
    return NULL;
}

int replay_report_trouble(const Replay *replay) {
    fprintf(stderr, "tumble: %s\n", file_message(replay->path, CONTAINER_LOG, FILE_READING, replay->trouble).text);
    return REPLAY_FAILED;
}

void replay_make_printable(char *name) {
    for (unsigned char *at = (unsigned char *)name; *at; at++) {
        if (at[0] == 0xC2 && at[1] >= 0x80 && at[1] < 0xA0)
            at[0] = at[1] = '?';
        if (*at < ' ' || *at == 0x7F)
            *at = '?';
    }
}
