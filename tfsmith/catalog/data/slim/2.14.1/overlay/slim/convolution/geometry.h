// The sizes of a convolution over NHWC images.
#pragma once

#include <cstdint>

namespace slim {

inline int64_t DivideUp(int64_t a, int64_t b) { return (a + b - 1) / b; }

struct Axis {
  int64_t input, filter, output, stride, dilation, padding;
  int64_t Source(int64_t at, int64_t tap) const { return at * stride + tap * dilation - padding; }
  bool Holds(int64_t source) const { return source >= 0 && source < input; }
};

struct Position {
  int64_t image, row, column;
};

struct Geometry {
  Axis rows, columns;
  int64_t batch, in_depth, out_depth, groups;

  int64_t taps() const { return rows.filter * columns.filter; }
  int64_t pixels() const { return batch * rows.output * columns.output; }

  Position At(int64_t pixel) const {
    const int64_t line = pixel / columns.output;
    return {line / rows.output, line % rows.output, pixel % columns.output};
  }

  void Advance(Position& at) const {
    if (++at.column < columns.output) return;
    at.column = 0;
    if (++at.row == rows.output) at = {at.image + 1, 0, 0};
  }

  // Points to the input under each tap of an output pixel, or to `zeros` outside the image.
  void Locate(Position at, const float* input, const float* zeros, const float** under) const {
    input += at.image * rows.input * columns.input * in_depth;
    for (int64_t i = 0; i < rows.filter; i++) {
      for (int64_t j = 0; j < columns.filter; j++) {
        const int64_t y = rows.Source(at.row, i), x = columns.Source(at.column, j);
        const bool inside = rows.Holds(y) && columns.Holds(x);
        *under++ = inside ? input + (y * columns.input + x) * in_depth : zeros;
      }
    }
  }
};

}  // namespace slim
