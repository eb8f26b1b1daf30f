// Writing members' credentials, and showing or writing their one-time codes.
#pragma once

#include "cli/group/managing.hpp"
#include "storage/wallet/unfinished.hpp"

namespace oneof::cli {

struct Delivering : ManagedGroup, WithFormat {
  bool slim = false;
  std::optional<std::string> codes;
};

Bound<Delivering> slim_option();
Bound<Delivering> codes_option();

// Where a member's credential goes, and their code unless it is printed.
struct Delivery {
  storage::Output credential;
  std::optional<storage::Output> code;
};

// Writes a credential under a fresh code, and shows the code, since the manager has to pass it on.
void deliver(Session& session, const Delivering& arguments, const Group& group,
             const Enrolled& member, const Delivery& to, bool is_reissued);
void note_code_channel(Session& session);

// The credentials of many members. All outputs are checked first, and a run that is cut short can
// be repeated without --force.
class Deliveries {
 public:
  Deliveries(Session& session, const Delivering& arguments, const storage::StoredGroup& stored);

  // Plans `path`.credential, whose absolute path is `place`.credential. Throws if that file or the
  // code's cannot be written.
  void add(const Member& member, const std::string& path, const std::string& place);
  [[nodiscard]] const std::vector<Member>& members() const { return members_; }

  // Notes the planned files in the wallet.
  void begin();
  // Writes them, and prints the report. `enrolled` follow members(). Those who joined up to
  // `previous_roster` are reported as reissued.
  void finish(const Group& group, std::span<const Enrolled> enrolled,
              std::uint32_t previous_roster);

 private:
  Session& session_;
  const Delivering& arguments_;
  const storage::StoredGroup& stored_;
  const storage::Unfinished left_over_;
  storage::Unfinished files_;
  std::set<std::string> code_places_;
  std::vector<Member> members_;
  std::vector<Delivery> deliveries_;
};

}  // namespace oneof::cli
