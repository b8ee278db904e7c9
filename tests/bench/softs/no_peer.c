#include "tests/bench/softs/scene.h"

const SoftEngine peer_softs = {0};
