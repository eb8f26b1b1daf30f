/// Post-quantum ring and group signatures. This header includes all the others.
///
/// Every object is immutable and cheap to copy, and every function may be called from several
/// threads at once. The library never prints, exits or touches a file; it throws oneof::Error.
/// An encoded file is a std::string of bytes, and decode() takes all three forms.
///
/// Each job takes a structure of just the options that apply to it. Only the command has wallets.
#pragma once

#include "oneof/bundles.hpp"
#include "oneof/files.hpp"
#include "oneof/groups.hpp"
#include "oneof/letters.hpp"
