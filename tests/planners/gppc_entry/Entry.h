// The four functions that the Grid-based Path Planning Competition asks of an entry.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

struct xyLoc {
  std::int16_t x;
  std::int16_t y;
};

std::string GetName();
void PreprocessMap(const std::vector<bool>& open, int width, int height, const std::string& file);
void* PrepareForSearch(const std::vector<bool>& open, int width, int height, const std::string& file);
bool GetPath(void* data, xyLoc start, xyLoc goal, std::vector<xyLoc>& path);
