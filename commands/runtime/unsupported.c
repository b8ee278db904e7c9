// Blitz3D's commands that Tumble lacks, so that a program which calls one is told so and not that it misspelt it.
#include "commands/runtime/runtime.h"
#include "core/base/memory.h"

const char *const unsupported_commands[] = {
    // BSP levels
    "BSPAmbientLight", "BSPLighting", "LoadBSP",
    // DirectPlay
    "CreateNetPlayer", "DeleteNetPlayer", "HostNetGame", "JoinNetGame", "NetMsgData$", "NetMsgFrom", "NetMsgTo",
    "NetMsgType", "NetPlayerLocal", "NetPlayerName$", "RecvNetMsg", "SendNetMsg", "StartNetGame", "StopNetGame",
    // Sockets
    "AcceptTCPStream", "CloseTCPServer", "CloseTCPStream", "CloseUDPStream", "CopyStream", "RecvUDPMsg", "SendUDPMsg",
    "TCPStreamIP", "TCPStreamPort", "UDPMsgIP", "UDPMsgPort", "UDPStreamIP", "UDPStreamPort",
    // Movies, other programs, DirectX and the debugger
    "MovieHeight", "MovieWidth", "CallDLL", "ExecFile", "ActiveTextures", "RuntimeStats", "ScanLine", "Stats3D#"};

const int32_t unsupported_command_count = COUNT_OF(unsupported_commands);
