"""Run by Python TensorFlow: freezes each model, with an input and the logits that it gives."""

import sys
from pathlib import Path

import numpy as np
import tensorflow as tf
from tensorflow.python.framework.convert_to_constants import convert_variables_to_constants_v2

SHAPE = (1, 224, 224, 3)


def freeze(name, folder):
    tf.keras.utils.set_random_seed(1)
    random = np.random.default_rng(1)
    model = getattr(tf.keras.applications, name)(weights=None, classifier_activation=None)
    # With fresh batch-norm statistics the signal dies out and the logits are constant, so that any
    # library would agree. Take the statistics from a batch, and randomise scale and offset.
    for layer in model.layers:
        if isinstance(layer, tf.keras.layers.BatchNormalization):
            layer.momentum = 0.0
            layer.gamma.assign(random.uniform(0.5, 1.5, layer.gamma.shape))
            layer.beta.assign(random.uniform(-0.5, 0.5, layer.beta.shape))
    model(random.uniform(-1, 1, (4, *SHAPE[1:])).astype("float32"), training=True)

    function = tf.function(lambda image: model(image, training=False))
    frozen = convert_variables_to_constants_v2(function.get_concrete_function(tf.TensorSpec(SHAPE)))
    (folder / f"{name}.pb").write_bytes(frozen.graph.as_graph_def().SerializeToString())
    for index in range(2):
        image = random.uniform(-1, 1, SHAPE).astype("float32")
        image.tofile(folder / f"{name}.{index}.image")
        model(image, training=False).numpy().tofile(folder / f"{name}.{index}.logits")


if __name__ == "__main__":
    assert tf.__version__ == "2.14.1"
    for model_name in sys.argv[2:]:
        freeze(model_name, Path(sys.argv[1]))
