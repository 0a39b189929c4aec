#pragma once

#include <string>
#include <string_view>

namespace pencil {

// Throws SystemError. An ordinary file that is there already is replaced only once all of the new
// one has been written.
void write_file(const std::string& path, std::string_view bytes);

// With its parents. Throws SystemError.
void make_folder(const std::string& path);

bool exists(const std::string& path);

}  // namespace pencil
