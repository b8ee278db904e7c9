// A program that Explorer starts has no console, or one that vanishes as it ends. Its standard error then goes to a
// temporary file, whose end is shown in a message box.
#include "core/os/console.h"

#include <fcntl.h>
#include <io.h>
#include <string.h>

#include "core/base/memory.h"
#include "core/os/path.h"
#include "core/os/windows/names.h"

// It needs windows.h before it.
#include <shellapi.h>

enum { SHOWN_LIMIT = 3000 }; // bytes

static HANDLE kept_errors;
static UINT code_page_before;
static const char *program_name = "Tumble";

static void read_words(int *argc, char ***argv) {
    int count = 0;
    wchar_t **wide = CommandLineToArgvW(GetCommandLineW(), &count);
    char **words = wide ? memory_allocate_items((size_t)count + 1, sizeof *words) : NULL;
    bool is_read = words;
    for (int i = 0; is_read && i < count; i++) {
        int size = WideCharToMultiByte(CP_UTF8, 0, wide[i], -1, NULL, 0, NULL, NULL);
        words[i] = memory_allocate((size_t)size);
        is_read = words[i] && WideCharToMultiByte(CP_UTF8, 0, wide[i], -1, words[i], size, NULL, NULL);
    }
    LocalFree(wide);
    if (!is_read)
        ExitProcess(ERROR_NOT_ENOUGH_MEMORY);
    *argc = count;
    *argv = words;
    program_name = path_file_name(words[0]);
}

static HANDLE handle_of(FILE *stream) {
    return (HANDLE)_get_osfhandle(_fileno(stream)); // NOLINT(performance-no-int-to-ptr)
}

static bool leads_nowhere(FILE *stream, bool loses_console) {
    return GetFileType(handle_of(stream)) == FILE_TYPE_UNKNOWN || (loses_console && file_is_terminal(stream));
}

// freopen fails on a stream that never had a file, as in a program with no console.
static void redirect(FILE *stream, const wchar_t *path, int flags) {
    stream->_file = _wopen(path, flags | _O_RDWR | _O_BINARY | _O_NOINHERIT);
}

static void keep_errors(void) {
    WidePath folder, path;
    bool has_file = GetTempPathW(PATH_CAPACITY, folder.text) && GetTempFileNameW(folder.text, L"tum", 0, path.text);
    redirect(stderr, has_file ? path.text : L"NUL", has_file ? _O_TEMPORARY : 0);
    kept_errors = has_file ? handle_of(stderr) : NULL;
}

void console_begin(int *argc, char ***argv) {
    read_words(argc, argv);
    DWORD sharer;
    bool is_ours_alone = GetConsoleWindow() && GetConsoleProcessList(&sharer, 1) == 1;
    if (leads_nowhere(stdin, is_ours_alone))
        redirect(stdin, L"NUL", 0);
    if (leads_nowhere(stdout, is_ours_alone))
        redirect(stdout, L"NUL", 0);
    if (leads_nowhere(stderr, is_ours_alone))
        keep_errors();
    if (is_ours_alone)
        FreeConsole();
    FILE *const streams[] = {stdin, stdout, stderr};
    for (int32_t i = 0; i < COUNT_OF(streams); i++)
        if (!file_is_terminal(streams[i]))
            _setmode(_fileno(streams[i]), _O_BINARY);
    setvbuf(stderr, NULL, _IONBF, 0);
    code_page_before = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
}

void console_end(int status) {
    fflush(stdout);
    SetConsoleOutputCP(code_page_before);
    if (status == 0 || !kept_errors)
        return;
    char text[SHOWN_LIMIT + 1] = {0};
    DWORD size = GetFileSize(kept_errors, NULL), count = 0;
    SetFilePointer(kept_errors, size > SHOWN_LIMIT ? -SHOWN_LIMIT : -(LONG)size, NULL, FILE_END);
    if (!ReadFile(kept_errors, text, SHOWN_LIMIT, &count, NULL) || count == 0)
        return;
    WidePath message = windows_path(text), title = windows_path(program_name);
    MessageBoxW(NULL, message.text, title.text, MB_ICONERROR | MB_SETFOREGROUND);
}
