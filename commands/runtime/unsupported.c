// Blitz3D's commands that Tumble lacks, so that a program which calls one is told so and not that it misspelt it.
#include "commands/runtime/runtime.h"
#include "core/base/memory.h"

const char *const unsupported_commands[] = {
    // Animation and MD2 models
    "AddAnimSeq", "Animate", "AnimateMD2", "Animating", "AnimLength", "AnimSeq", "AnimTime", "ExtractAnimSeq",
    "LoadAnimSeq", "LoadMD2", "MD2Animating", "MD2AnimLength", "MD2AnimTime", "SetAnimKey", "SetAnimTime",
    // Cube maps and BSP levels
    "SetCubeFace", "SetCubeMode", "BSPAmbientLight", "BSPLighting", "LoadBSP",
    // DirectPlay
    "CreateNetPlayer", "DeleteNetPlayer", "HostNetGame", "JoinNetGame", "NetMsgData", "NetMsgFrom", "NetMsgTo",
    "NetMsgType", "NetPlayerLocal", "NetPlayerName", "RecvNetMsg", "SendNetMsg", "StartNetGame", "StopNetGame",
    // Sockets
    "AcceptTCPStream", "CloseTCPServer", "CloseTCPStream", "CloseUDPStream", "CopyStream", "CountHostIPs",
    "CreateTCPServer", "CreateUDPStream", "DottedIP", "HostIP", "OpenTCPStream", "RecvUDPMsg", "SendUDPMsg",
    "TCPStreamIP", "TCPStreamPort", "TCPTimeouts", "UDPMsgIP", "UDPMsgPort", "UDPStreamIP", "UDPStreamPort",
    "UDPTimeouts",
    // Movies, CD audio and other programs
    "CloseMovie", "DrawMovie", "MovieHeight", "MoviePlaying", "MovieWidth", "OpenMovie", "PlayCDTrack", "CallDLL",
    "ExecFile",
    // Gamma, DirectX and the debugger
    "ActiveTextures", "BufferDirty", "DirectInputEnabled", "EnableDirectInput", "GammaBlue", "GammaGreen", "GammaRed",
    "GfxDriverCaps3D", "GraphicsLost", "RuntimeStats", "ScanLine", "SetGamma", "Stats3D", "SystemProperty",
    "UpdateGamma"};

const int32_t unsupported_command_count = COUNT_OF(unsupported_commands);
