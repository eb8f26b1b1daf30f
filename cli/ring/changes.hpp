// What the commands for rings and for published rings both report.
#pragma once

#include "cli/common/lookup.hpp"

namespace oneof::cli {

// Who came, went or was renamed. Both lists are in ascending order.
void report_changes(Report& report, const NamedKeys& before, const NamedKeys& after);

// Its ids and its newest roster, in words and in JSON.
void describe_list(Session& session, const PublishedRing& list);

}  // namespace oneof::cli
