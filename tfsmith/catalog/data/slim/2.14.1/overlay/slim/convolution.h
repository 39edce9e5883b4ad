// The arithmetic of float convolutions over NHWC images. It uses nothing of TensorFlow.
//
// Eigen gathers patches and packs the filter anew on every run. Here the filter is packed once, the
// image is read in place, and what follows a convolution is applied before its result is stored.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <limits>
#include <memory>
#include <vector>

namespace slim {

// A tile of kTilePixels by two vectors fills the registers, less those for the operands.
#if defined(__AVX512F__)
constexpr int kLanes = 16, kTilePixels = 10;
#elif defined(__FMA__) && defined(__AVX__)
constexpr int kLanes = 8, kTilePixels = 6;
#elif defined(__AVX__)
constexpr int kLanes = 8, kTilePixels = 5;
#elif defined(__aarch64__)
constexpr int kLanes = 4, kTilePixels = 10;
#else
constexpr int kLanes = 4, kTilePixels = 5;
#endif
constexpr int kPanelWidth = 2 * kLanes;
constexpr float kInfinity = std::numeric_limits<float>::infinity();

typedef float Vector __attribute__((vector_size(kLanes * sizeof(float)), aligned(alignof(float))));

inline Vector Load(const float* from) { return *reinterpret_cast<const Vector*>(from); }
inline void Store(float* to, Vector value) { *reinterpret_cast<Vector*>(to) = value; }
inline int64_t DivideUp(int64_t a, int64_t b) { return (a + b - 1) / b; }

struct Axis {
  int64_t input, filter, output, stride, dilation, padding;
  int64_t Source(int64_t at, int64_t tap) const { return at * stride + tap * dilation - padding; }
  bool Holds(int64_t source) const { return source >= 0 && source < input; }
};

struct Geometry {
  Axis rows, columns;
  int64_t batch, in_depth, out_depth, groups;

  int64_t taps() const { return rows.filter * columns.filter; }
  int64_t pixels() const { return batch * rows.output * columns.output; }

  // Points to the input under each tap of an output pixel, or to `zeros` outside the image.
  void Locate(int64_t pixel, const float* image, const float* zeros, const float** under) const {
    const int64_t column = pixel % columns.output, row = pixel / columns.output % rows.output;
    image += pixel / columns.output / rows.output * rows.input * columns.input * in_depth;
    for (int64_t i = 0; i < rows.filter; i++) {
      for (int64_t j = 0; j < columns.filter; j++) {
        const int64_t y = rows.Source(row, i), x = columns.Source(column, j);
        const bool inside = rows.Holds(y) && columns.Holds(x);
        *under++ = inside ? image + (y * columns.input + x) * in_depth : zeros;
      }
    }
  }
};

// Bias, batch norm and ReLU together: each channel becomes clamp(sum * scale + offset).
struct Epilogue {
  // With room for a whole panel after the last channel.
  explicit Epilogue(int64_t depth) : scale(depth + kPanelWidth, 1), offset(depth + kPanelWidth) {}

  std::vector<float> scale, offset;
  float low = -kInfinity, high = kInfinity;

  Vector Apply(Vector sum, int64_t channel) const {
    return Clamp(sum * Load(&scale[channel]) + Load(&offset[channel]));
  }
  float Apply(float sum, int64_t channel) const {
    return Clamp(sum * scale[channel] + offset[channel]);
  }

 private:
  template <class T>
  T Clamp(T value) const {  // NaN stays NaN, as in TensorFlow's Relu
    value = value < low ? low - T{} : value;
    return value > high ? high - T{} : value;
  }
};

// A filter in the order that tiles read it: a panel of output channels, then taps and depth.
class PackedFilter {
 public:
  PackedFilter(const float* filter, const Geometry& shape)
      : width_(shape.out_depth / shape.groups),
        height_(shape.taps() * shape.in_depth / shape.groups),
        panels_per_group_(DivideUp(width_, kPanelWidth)),
        panels_(panels_per_group_ * shape.groups),
        lines_(new Line[panels_ * height_]) {
    constexpr int64_t kBand = 16;  // so that both reading and writing stay within a few pages
    for (int64_t top = 0; top < height_; top += kBand) {
      for (int64_t panel = 0; panel < panels_; panel++) {
        const int64_t first = FirstChannel(panel), count = Channels(panel);
        for (int64_t line = top; line < std::min(top + kBand, height_); line++) {
          Line& to = lines_[panel * height_ + line] = Line{};
          std::copy_n(filter + line * shape.out_depth + first, count, to.values);
        }
      }
    }
  }

  int64_t panels() const { return panels_; }
  int64_t Group(int64_t panel) const { return panel / panels_per_group_; }
  int64_t FirstChannel(int64_t panel) const { return Group(panel) * width_ + Within(panel); }
  int64_t Channels(int64_t panel) const {
    return std::min<int64_t>(kPanelWidth, width_ - Within(panel));
  }
  const float* Weights(int64_t panel) const { return lines_[panel * height_].values; }

 private:
  struct alignas(sizeof(float) * kPanelWidth) Line {
    float values[kPanelWidth];
  };
  int64_t Within(int64_t panel) const { return panel % panels_per_group_ * kPanelWidth; }

  const int64_t width_, height_, panels_per_group_, panels_;
  const std::unique_ptr<Line[]> lines_;
};

// A task is one panel over one block of pixels, whose input stays in the cache for the next panel.
class Convolution {
 public:
  Convolution(const Geometry& shape, const float* image, const PackedFilter& filter,
              const Epilogue& epilogue, float* output)
      : shape_(shape),
        depth_(shape.in_depth / shape.groups),
        blocks_(DivideUp(shape.pixels(), std::clamp<int64_t>(kBlockFloats / depth_, 60, 240))),
        zeros_(shape.in_depth),
        image_(image),
        filter_(filter),
        epilogue_(epilogue),
        output_(output) {}

  int64_t tasks() const { return blocks_ * filter_.panels(); }
  int64_t cycles_per_task() const { return shape_.pixels() / blocks_ * shape_.taps() * depth_; }

  void Run(int64_t first_task, int64_t end_task) const {
    const int64_t taps = shape_.taps();
    std::vector<const float*> under(DivideUp(shape_.pixels(), blocks_) * taps);
    for (int64_t task = first_task; task < end_task; task++) {
      const int64_t block = task / filter_.panels(), panel = task % filter_.panels();
      const int64_t first = shape_.pixels() * block / blocks_;
      const int64_t count = shape_.pixels() * (block + 1) / blocks_ - first;
      if (task == first_task || panel == 0) {
        for (int64_t i = 0; i < count; i++) {
          shape_.Locate(first + i, image_, zeros_.data(), &under[i * taps]);
        }
      }
      // Of even sizes, since a tile of one or two pixels would leave the multipliers idle.
      for (int64_t done = 0, tiles = DivideUp(count, kTilePixels); tiles; tiles--) {
        const int64_t pixels = DivideUp(count - done, tiles);
        Tile<kTilePixels>(pixels, &under[done * taps], panel, first + done);
        done += pixels;
      }
    }
  }

 private:
  static constexpr int64_t kBlockFloats = 48 * 1024;

  template <int kPixels>
  void Tile(int64_t pixels, const float* const* under, int64_t panel, int64_t first_pixel) const {
    if constexpr (kPixels > 1) {
      if (pixels < kPixels) return Tile<kPixels - 1>(pixels, under, panel, first_pixel);
    }
    const int64_t taps = shape_.taps(), depth = depth_, group_start = filter_.Group(panel) * depth;
    const float* weights = filter_.Weights(panel);
    Vector sums[kPixels][2] = {};
    for (int64_t tap = 0; tap < taps; tap++) {
      const float* inputs[kPixels];
#pragma unroll
      for (int i = 0; i < kPixels; i++) inputs[i] = under[i * taps + tap] + group_start;
#pragma unroll 2
      for (int64_t k = 0; k < depth; k++, weights += kPanelWidth) {
        __builtin_prefetch(weights + 32 * kPanelWidth);
        const Vector left = Load(weights), right = Load(weights + kLanes);
#pragma unroll
        for (int i = 0; i < kPixels; i++) {
          sums[i][0] += left * inputs[i][k];
          sums[i][1] += right * inputs[i][k];
        }
      }
    }

    const int64_t channel = filter_.FirstChannel(panel), channels = filter_.Channels(panel);
    float* const output = output_ + first_pixel * shape_.out_depth + channel;
    const bool is_whole = channels == kPanelWidth;
    float spare[kPixels * kPanelWidth];
    float* const to = is_whole ? output : spare;
    const int64_t step = is_whole ? shape_.out_depth : kPanelWidth;
#pragma unroll
    for (int i = 0; i < kPixels; i++) {
      Store(to + i * step, epilogue_.Apply(sums[i][0], channel));
      Store(to + i * step + kLanes, epilogue_.Apply(sums[i][1], channel + kLanes));
    }
    for (int i = 0; i < kPixels && !is_whole; i++) {
      std::copy_n(spare + i * step, channels, output + i * shape_.out_depth);
    }
  }

  const Geometry shape_;
  const int64_t depth_, blocks_;
  const std::vector<float> zeros_;
  const float* const image_;
  const PackedFilter& filter_;
  const Epilogue& epilogue_;
  float* const output_;
};

// Each channel by itself, with the filter as TensorFlow stores it. A task is one pixel.
class DepthwiseConvolution {
 public:
  DepthwiseConvolution(const Geometry& shape, const float* image, const float* filter,
                       const Epilogue& epilogue, float* output)
      : shape_(shape),
        zeros_(shape.in_depth),
        image_(image),
        filter_(filter),
        epilogue_(epilogue),
        output_(output) {}

  int64_t tasks() const { return shape_.pixels(); }
  int64_t cycles_per_task() const { return shape_.taps() * shape_.out_depth / kLanes + 50; }

  void Run(int64_t first_pixel, int64_t end_pixel) const {
    const int64_t taps = shape_.taps(), depth = shape_.out_depth;
    const int64_t multiplier = depth / shape_.in_depth;
    const int64_t vectorised = multiplier == 1 ? depth - depth % kLanes : 0;
    std::vector<const float*> under(taps);
    for (int64_t pixel = first_pixel; pixel < end_pixel; pixel++) {
      shape_.Locate(pixel, image_, zeros_.data(), under.data());
      float* const output = output_ + pixel * depth;
      int64_t channel = 0;
      for (; channel + 4 * kLanes <= vectorised; channel += 4 * kLanes) {
        Vectors<4>(under.data(), channel, output);
      }
      for (; channel < vectorised; channel += kLanes) Vectors<1>(under.data(), channel, output);
      for (; channel < depth; channel++) {
        float sum = 0;
        for (int64_t tap = 0; tap < taps; tap++) {
          sum += under[tap][channel / multiplier] * filter_[tap * depth + channel];
        }
        output[channel] = epilogue_.Apply(sum, channel);
      }
    }
  }

 private:
  template <int kCount>
  void Vectors(const float* const* under, int64_t channel, float* output) const {
    Vector sums[kCount] = {};
    const float* weights = filter_ + channel;
    for (int64_t tap = 0; tap < shape_.taps(); tap++, weights += shape_.out_depth) {
#pragma unroll
      for (int i = 0; i < kCount; i++) {
        sums[i] += Load(under[tap] + channel + i * kLanes) * Load(weights + i * kLanes);
      }
    }
#pragma unroll
    for (int i = 0; i < kCount; i++) {
      Store(output + channel + i * kLanes, epilogue_.Apply(sums[i], channel + i * kLanes));
    }
  }

  const Geometry shape_;
  const std::vector<float> zeros_;
  const float* const image_;
  const float* const filter_;
  const Epilogue& epilogue_;
  float* const output_;
};

}  // namespace slim
