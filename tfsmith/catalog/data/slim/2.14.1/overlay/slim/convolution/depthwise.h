// Each channel by itself, with the filter as TensorFlow stores it.
#pragma once

#include "slim/convolution/epilogue.h"
#include "slim/convolution/geometry.h"

namespace slim {

// A task is one pixel.
class DepthwiseConvolution {
 public:
  DepthwiseConvolution(const Geometry& shape, const float* image, const float* filter,
                       const Epilogue& epilogue)
      : shape_(shape), zeros_(shape.in_depth), image_(image), filter_(filter), epilogue_(epilogue) {}

  int64_t tasks() const { return shape_.pixels(); }
  int64_t cycles_per_task() const { return shape_.taps() * shape_.out_depth / kLanes + 50; }

  void Run(int64_t first_pixel, int64_t end_pixel) const {
    const int64_t depth = shape_.out_depth;
    const int64_t whole = depth == shape_.in_depth ? depth - depth % kLanes : 0;
    std::vector<const float*> under(shape_.taps());
    Position at = shape_.At(first_pixel);
    for (int64_t pixel = first_pixel; pixel < end_pixel; pixel++, shape_.Advance(at)) {
      shape_.Locate(at, image_, zeros_.data(), under.data());
      int64_t channel = 0;
      for (; channel + 4 * kLanes <= whole; channel += 4 * kLanes) {
        Vectors<4>(under.data(), pixel, channel);
      }
      for (; channel < whole; channel += kLanes) Vectors<1>(under.data(), pixel, channel);
      for (; channel < depth; channel += kLanes) Scalars(under.data(), pixel, channel);
    }
  }

 private:
  template <int kCount>
  SLIM_INLINE void Vectors(const float* const* under, int64_t pixel, int64_t channel) const {
    Vector sums[kCount] = {};
    const float* weights = filter_ + channel;
    for (int64_t tap = 0; tap < shape_.taps(); tap++, weights += shape_.out_depth) {
#pragma unroll
      for (int i = 0; i < kCount; i++) {
        sums[i] += Load(under[tap] + channel + i * kLanes) * Load(weights + i * kLanes);
      }
    }
#pragma unroll
    for (int i = 0; i < kCount; i++) Finisher(epilogue_, channel + i * kLanes)(pixel, sums[i]);
  }

  // For the last few channels, and where each input channel gives several.
  void Scalars(const float* const* under, int64_t pixel, int64_t first) const {
    const int64_t depth = shape_.out_depth, multiplier = depth / shape_.in_depth;
    const int64_t count = std::min<int64_t>(kLanes, depth - first);
    float sums[kLanes] = {};
    for (int64_t i = 0; i < count; i++) {
      const int64_t source = (first + i) / multiplier;
      for (int64_t tap = 0; tap < shape_.taps(); tap++) {
        sums[i] += under[tap][source] * filter_[tap * depth + first + i];
      }
    }
    Finisher(epilogue_, first, count)(pixel, Load(sums));
  }

  const Geometry shape_;
  const std::vector<float> zeros_;
  const float* const image_;
  const float* const filter_;
  const Epilogue& epilogue_;
};

}  // namespace slim
