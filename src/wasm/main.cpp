// Exports BrowserService to JavaScript. web/src/engine/module.ts has the types of these functions.
#include <emscripten/bind.h>
#include <emscripten/val.h>

#include "wasm/browser_service.hpp"

namespace {

using emscripten::val;
using pencil::wasm::BrowserService;
using pencil::wasm::Reply;

BrowserService& service() {
  static BrowserService only;
  return only;
}

val to_javascript(const Reply& reply) {
  const auto* const bytes = reinterpret_cast<const unsigned char*>(reply.file.data());
  val object = val::object();
  object.set("status", reply.status);
  object.set("body", reply.body);
  object.set("file",
             val(emscripten::typed_memory_view(reply.file.size(), bytes)).call<val>("slice"));
  return object;
}

val answer(const std::string& method, const std::string& path, const std::string& body) {
  return to_javascript(service().answer(method, path, body));
}

val run_job(const std::string& body, double move_seconds, const val& observer) {
  return to_javascript(service().run_job(
      body, move_seconds,
      {[&](const std::string& progress) { observer.call<void>("report", progress); },
       [&] { return observer.call<bool>("isCancelled"); }}));
}

val solve(const std::string& setup) { return to_javascript(BrowserService::solve(setup)); }

}  // namespace

EMSCRIPTEN_BINDINGS(pencil) {
  emscripten::function("answer", answer);
  emscripten::function("runJob", run_job);
  emscripten::function("solve", solve);
}
