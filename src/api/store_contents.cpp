// Implements read_contents, which is the work of `db info`, and writes its result as JSON.
#include "api/store_contents.hpp"

#include "api/json_helpers.hpp"
#include "store/tablebase_file.hpp"

namespace pencil::api {

Contents read_contents(const std::string& path, const StoreJobLimits& limits) {
  StoreJob job(limits);
  const auto check = [&] { job.check(); };
  if (store::TablebaseFile::is_tablebase(path)) {
    const store::TablebaseFile file(path, check);
    return {"tablebase",
            store::TablebaseFile::kVersion,
            {{file.kind(), file.table().bytes.size() * 8, file.table().position}}};
  }
  store::ResultFile file = job.open(path, store::Database::Access::read);
  file.verify(check);
  Contents contents{"store", store::ResultFile::kVersion, {}};
  for (const store::ResultFile::Section& section : file.sections()) {
    if (section.rows > 0) contents.rows.push_back({section.kind, section.rows});
  }
  return contents;
}

std::string contents_json(const std::string& path, const Contents& contents) {
  Json topics = Json::array();
  std::uint64_t all = 0;
  std::uint64_t unchecked = 0;
  for (const auto& [topic, results, position] : contents.rows) {
    topics.push_back({{"game", topic.game},
                      {"rules", topic.rules},
                      {"topic", topic.name},
                      {"form", topic.form},
                      {"results", results},
                      {"unchecked", topic.unchecked}});
    if (!position.empty()) topics.back()["position"] = position;
    all += results;
    unchecked += topic.unchecked ? results : 0;
  }
  return json_line({{"file", path},
                    {"kind", contents.kind},
                    {"version", contents.version},
                    {"results", all},
                    {"unchecked", unchecked},
                    {"topics", topics}});
}

}  // namespace pencil::api
