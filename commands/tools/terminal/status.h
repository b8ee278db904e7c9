// The exit statuses of the tumble program.
#pragma once

enum { STATUS_FINE = 0, STATUS_ERROR = 1, STATUS_WRONG_USAGE = 2 };
