// The shell's words that run a Gambas script. All of a user's runs compile into one cache, under the script's hash, so
// they take turns, and none trusts what another has left there.
#pragma once

#define GAMBAS "flock \"$(command -v gbs3)\" gbs3 --nocache"
