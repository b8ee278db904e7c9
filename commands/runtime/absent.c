// Things that a Blitz3D program must already be ready to find missing: a network, a codec, a CD. Tumble has none of them,
// and answers as Blitz3D does on a machine without, so that a game which only tries them goes on.
#include "generated/runtime/absent.h"

#include <stdio.h>

#include "core/base/encoding.h"

/*: topic Networks, movies and CDs */

enum { LOOPBACK_ADDRESS = 0x7F000001 };

static int32_t lack(const char *what) {
    command_warn("Tumble has no %s, so this gives 0", what);
    return 0;
}

/*: OpenTCPStream(server$, server_port, local_port=0) -> int
    Gives 0 and a warning, as Tumble has no network.
    server, server_port, local_port: Ignored.
 */
int32_t do_OpenTCPStream(StringView server, int32_t server_port, int32_t local_port) {
    (void)server, (void)server_port, (void)local_port;
    return lack("network");
}

/*: Create{TCPServer,UDPStream}(port=0) -> int
    Gives 0 and a warning, as Tumble has no network.
    port: Ignored.
 */
int32_t do_CreateTCPServerUDPStream(int32_t port, int32_t which) {
    (void)port, (void)which;
    return lack("network");
}

/*: TCPTimeouts(read_millis, accept_millis)
    Has no effect, as Tumble has no network.
    read_millis, accept_millis: Ignored.
 */
void do_TCPTimeouts(int32_t read_millis, int32_t accept_millis) {
    (void)read_millis, (void)accept_millis;
}

/*: UDPTimeouts(recv_timeout)
    Has no effect, as Tumble has no network.
    recv_timeout: Ignored.
 */
void do_UDPTimeouts(int32_t recv_timeout) {
    (void)recv_timeout;
}

/*: CountHostIPs(host_name$) -> int
    How many addresses a host has: 1 for this machine, and 0 for any other.
    host_name: "" or "localhost" for this machine.
 */
int32_t do_CountHostIPs(StringView host_name) {
    return host_name.length == 0 || ascii_compare_ignoring_case(host_name.bytes, "localhost") == 0;
}

/*: HostIP(host_index) -> int
    This machine's address, which is 127.0.0.1; or 0 for any index but 1.
    host_index: From 1 to CountHostIPs.
 */
int32_t do_HostIP(int32_t host_index) {
    return host_index == 1 ? LOOPBACK_ADDRESS : 0;
}

/*: DottedIP(address) -> string
    An address as text, such as "127.0.0.1".
    address: Its four bytes, the highest first.
 */
StringView do_DottedIP(int32_t address) {
    char text[sizeof "255.255.255.255"];
    uint32_t bits = (uint32_t)address;
    snprintf(text, sizeof text, "%u.%u.%u.%u", bits >> 24, bits >> 16 & 255, bits >> 8 & 255, bits & 255);
    return command_copy_string(text);
}

/*: OpenMovie(file$) -> int
    Gives 0 and a warning, as Tumble cannot play movies.
    file: Ignored.
 */
int32_t do_OpenMovie(StringView file) {
    (void)file;
    return lack("player for movies");
}

/*: MoviePlaying(movie) -> int
    Always False, so a loop that shows a movie ends.
    movie: Ignored.
 */
int32_t do_MoviePlaying(int32_t movie) {
    (void)movie;
    return false;
}

/*: DrawMovie(movie, x=0, y=0, width=-1, height=-1) -> int
    Draws nothing and gives False, as for a movie that has ended.
    movie, x, y, width, height: Ignored.
 */
int32_t do_DrawMovie(int32_t movie, int32_t x, int32_t y, int32_t width, int32_t height) {
    (void)movie, (void)x, (void)y, (void)width, (void)height;
    return false;
}

/*: CloseMovie(movie)
    Has no effect, as no movie can be open.
    movie: Ignored.
 */
void do_CloseMovie(int32_t movie) {
    (void)movie;
}

/*: PlayCDTrack(track, mode=1) -> int
    Gives 0 and a warning, as with no CD in the drive.
    track, mode: Ignored.
 */
int32_t do_PlayCDTrack(int32_t track, int32_t mode) {
    (void)track, (void)mode;
    return lack("CD drive");
}
