// One machine at a time has the claim on a file, and its processes share it.
#include "store/machine_claim.hpp"

#include <gmock/gmock.h>

#include <optional>

#include "pencil/error.hpp"
#include "support/files.hpp"

namespace pencil::test {
namespace {

using store::MachineClaim;

class MachineClaims : public testing::Test {
 protected:
  ScratchFolder folder;
  std::string path = folder.write("results.db", "");
  MachineClaim::Machine here = MachineClaim::this_machine(path);
  MachineClaim::Machine elsewhere{"elsewhere", "another boot"};
};

TEST_F(MachineClaims, AnotherMachineIsRefusedUntilTheLastHolderEnds) {
  std::optional<MachineClaim> first(std::in_place, path, here);
  {
    const MachineClaim second(path, here);
    first.reset();
    EXPECT_THAT([&] { MachineClaim(path, elsewhere); },
                testing::ThrowsMessage<SystemError>(
                    testing::AllOf(testing::HasSubstr(here.host_and_mount + " has it"),
                                   testing::EndsWith("delete " + path + "-machine"))));
  }
  EXPECT_FALSE(MachineClaim::exists_for(path));
  const MachineClaim later(path, elsewhere);
  EXPECT_TRUE(MachineClaim::exists_for(path));
}

TEST_F(MachineClaims, AClaimLeftByAKillPassesOnlyToItsOwnMachine) {
  for (const std::string& left : {here.host_and_mount + "\nan earlier boot\n",
                                  "a container\n" + here.boot_and_device + '\n'}) {
    folder.write("results.db-machine", left);
    EXPECT_THROW(MachineClaim(path, elsewhere), SystemError);
    { const MachineClaim resumed(path, here); }
    EXPECT_FALSE(MachineClaim::exists_for(path));
  }
}

}  // namespace
}  // namespace pencil::test
