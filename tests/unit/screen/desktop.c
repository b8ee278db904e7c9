#include "tests/unit/screen/desktop.h"

#include <X11/Xatom.h>
#include <X11/Xlib.h>
#include <X11/Xutil.h>
#include <dlfcn.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "tests/unit/support/program.h"
#include "tests/unit/support/test.h"

enum { PATIENCE_SECONDS = 60 };

static Display *display;
static Window window;
static pid_t program;
static size_t output_seen;
static void *xlib;

// Xlib is loaded as SDL loads it, so that nothing has to link with it.
#define XLIB(function) ((__typeof__(&(function)))find_in_xlib(#function))

static void (*find_in_xlib(const char *name))(void) {
    void (*function)(void);
    void *address = dlsym(xlib, name);
    ASSERT_THAT(address, "Xlib lacks %s", name);
    memcpy(&function, &address, sizeof function);
    return function;
}

static pid_t start_child(const char *command) {
    pid_t child = fork();
    ASSERT(child >= 0);
    if (child == 0) {
        prctl(PR_SET_PDEATHSIG, SIGTERM);
        execl("/bin/sh", "sh", "-c", command, (char *)NULL);
        _exit(EXIT_FAILURE);
    }
    return child;
}

static const char *output(void) {
    return read_whole_file(scratch_path("output.txt"), NULL);
}

static void wait_a_little(time_t since, const char *awaited) {
    ASSERT_THAT(time(NULL) - since < PATIENCE_SECONDS, "gave up waiting for %s after: %.1000s", awaited, output());
    usleep(10000);
}

void desktop_start(const char *server_options) {
    const char *number = scratch_write("display.txt", "", 0);
    scratch_write("output.txt", "", 0);
    start_child(test_format("exec Xvfb -displayfd 3 -screen 0 800x600x24 %s -nolisten tcp 3>'%s' 2>/dev/null",
                            server_options, number));
    for (time_t start = time(NULL); !strchr(read_whole_file(number, NULL), '\n');)
        wait_a_little(start, "Xvfb");
    setenv("DISPLAY", test_format(":%ld", strtol(read_whole_file(number, NULL), NULL, 10)), 1);
    unsetenv("SDL_VIDEODRIVER");
    // D-Bus and Xlib leak a little, and are unloaded before a leak checker could tell that it was they.
    setenv("LSAN_OPTIONS", "detect_leaks=0", 1);
    xlib = dlopen("libX11.so.6", RTLD_NOW);
    ASSERT(xlib);
    display = XLIB(XOpenDisplay)(NULL);
    ASSERT(display);
}

void desktop_set_resources(const char *text) {
    XLIB(XChangeProperty)
    (display, DefaultRootWindow(display), XA_RESOURCE_MANAGER, XA_STRING, 8, PropModeReplace,
     (const unsigned char *)text, (int)strlen(text));
    XLIB(XSync)(display, False);
}

void desktop_start_input_method(void) {
    const char *home = scratch_path("");
    const char *settings =
        "[org/freedesktop/ibus/engine/hangul]\ninitial-input-mode='hangul'\nuse-event-forwarding=false\n";
    ASSERT(run_shell("mkdir -p '%s/glib-2.0/settings'", home).status == 0);
    scratch_write("glib-2.0/settings/keyfile", settings, strlen(settings));
    setenv("GSETTINGS_BACKEND", "keyfile", 1);
    setenv("XDG_CONFIG_HOME", home, 1);
    setenv("XDG_CACHE_HOME", home, 1);
    setenv("XMODIFIERS", "@im=ibus", 1);
    setenv("DBUS_SESSION_BUS_ADDRESS", test_format("unix:path=%s", scratch_path("bus")), 1);
    start_child("exec dbus-daemon --session --nofork --address=$DBUS_SESSION_BUS_ADDRESS >/dev/null 2>&1");
    for (time_t start = time(NULL); access(scratch_path("bus"), F_OK) != 0;)
        wait_a_little(start, "D-Bus");
    start_child("exec ibus-daemon --panel=disable --emoji-extension=disable --config=/usr/libexec/ibus-memconf "
                ">/dev/null 2>&1");
    for (time_t start = time(NULL); strcmp(run_shell("ibus engine hangul; ibus engine").out, "hangul\n") != 0;)
        wait_a_little(start, "IBus");
}

static int ignore_error(Display *connection, XErrorEvent *error) {
    (void)connection;
    (void)error;
    return 0;
}

// SDL makes and destroys others on the way.
static Window find_visible_window(void) {
    Window root, parent, *children, found = None;
    unsigned count;
    XLIB(XSetErrorHandler)(ignore_error);
    XLIB(XQueryTree)(display, DefaultRootWindow(display), &root, &parent, &children, &count);
    for (unsigned i = 0; i < count; i++) {
        XWindowAttributes attributes;
        if (XLIB(XGetWindowAttributes)(display, children[i], &attributes) && attributes.map_state == IsViewable)
            found = children[i];
    }
    XLIB(XFree)(children);
    return found;
}

static void start_tumble(const char *environment, const char *arguments) {
    output_seen = 0;
    program = start_child(test_format("exec env %s %s/tumble %s </dev/null >'%s' 2>&1", environment, BUILD_FOLDER,
                                      arguments, scratch_path("output.txt")));
    for (time_t start = time(NULL); (window = find_visible_window()) == None;)
        wait_a_little(start, "a window");
    setenv("WINDOW", test_format("%lu", window), 1);
    XLIB(XSetInputFocus)(display, window, RevertToPointerRoot, CurrentTime);
    XLIB(XSync)(display, False);
}

void desktop_run(const char *environment, const char *source, const char *options) {
    start_tumble(environment, test_format("run '%s' %s", scratch_write("program.bb", source, strlen(source)), options));
}

void desktop_run_tumble(const char *arguments) {
    start_tumble("", arguments);
}

void desktop_kill(void) {
    ASSERT(kill(program, SIGKILL) == 0 && waitpid(program, NULL, 0) == program);
    for (time_t start = time(NULL); find_visible_window() != None;)
        wait_a_little(start, "the window to go");
}

void desktop_do(const char *arguments) {
    int status;
    ASSERT(waitpid(start_child(test_format("exec xdotool %s", arguments)), &status, 0) > 0);
    ASSERT_THAT(status == 0, "xdotool %s failed", arguments);
}

void desktop_close_window(void) {
    XEvent event = {.xclient = {.type = ClientMessage, .window = window, .format = 32}};
    event.xclient.message_type = XLIB(XInternAtom)(display, "WM_PROTOCOLS", False);
    event.xclient.data.l[0] = (long)XLIB(XInternAtom)(display, "WM_DELETE_WINDOW", False);
    XLIB(XSendEvent)(display, window, False, NoEventMask, &event);
    XLIB(XSync)(display, False);
}

void desktop_await_line(const char *line) {
    const char *wanted = test_format("%s\n", line), *text, *found;
    for (time_t start = time(NULL); text = output(), !(found = strstr(text + output_seen, wanted));)
        wait_a_little(start, wanted);
    output_seen = (size_t)(found - text) + strlen(wanted);
}

void desktop_skip_output(void) {
    output_seen = strlen(output());
}

int32_t desktop_color(int32_t x, int32_t y) {
    XImage *image = XLIB(XGetImage)(display, window, x, y, 1, 1, AllPlanes, ZPixmap);
    if (!image)
        return -1;
    int32_t color = (int32_t)(XGetPixel(image, 0, 0) & 0xFFFFFF);
    XDestroyImage(image);
    return color;
}

void desktop_await_color(int32_t x, int32_t y, int32_t color) {
    int32_t seen;
    for (time_t start = time(NULL); (seen = desktop_color(x, y)) != color;)
        wait_a_little(start, test_format("$%06X at %d,%d, which is $%06X,", color, x, y, seen));
}

void desktop_await_other_color(int32_t x, int32_t y, int32_t color) {
    for (time_t start = time(NULL); desktop_color(x, y) == color;)
        wait_a_little(start, test_format("a change at %d,%d", x, y));
}

int desktop_await_end(const char **all_output) {
    int status;
    for (time_t start = time(NULL); waitpid(program, &status, WNOHANG) == 0;)
        wait_a_little(start, "the end");
    *all_output = output();
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}
