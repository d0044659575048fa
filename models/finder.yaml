# The finder: an ultralytics YOLO pose model with one class, the corner index, and two keypoints,
# the top of the rank and the bottom of the suit. Indices are small, so it has one head, at stride 8.
nc: 1
kpt_shape: [2, 2]
reg_max: 1
activation: torch.nn.ReLU()
backbone:
  - [-1, 1, Conv, [16, 3, 2]]
  - [-1, 1, Conv, [32, 3, 2]]
  - [-1, 1, Conv, [48, 3, 2]]
  - [-1, 1, Bottleneck, [48, True, 1, [3, 3], 0.67]]
  - [-1, 1, Conv, [64, 3, 2]]
  - [-1, 2, Bottleneck, [64]]
head:
  - [-1, 1, Conv, [32, 1, 1]]
  - [-1, 1, nn.Upsample, [None, 2, "nearest"]]
  - [[-1, 3], 1, Concat, [1]]
  - [-1, 1, Conv, [48, 3, 1]]
  - [[9], 1, Pose, [nc, kpt_shape]]
