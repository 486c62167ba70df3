#include "pilot/pilot_state.hpp"
