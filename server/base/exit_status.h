/* How a command ends, and so also a visit whose door can report a status. */
#pragma once

typedef enum { STATUS_DONE, STATUS_FAILED, STATUS_USAGE } ExitStatus;
