#pragma once

// The moc of Qt 6.4 cannot parse the standard headers that the core includes, and has no need to.
#ifndef Q_MOC_RUN
#include <dali-dynamics/dali-dynamics.h>

#include "../common/host.h"
#endif
