// How a shared library offers a command.
#pragma once

#ifdef _WIN32
#define COMMAND_EXPORT __declspec(dllexport)
#define COMMAND_CALL __stdcall // what Blitz3D expects
#else
#define COMMAND_EXPORT __attribute__((visibility("default")))
#define COMMAND_CALL
#endif
