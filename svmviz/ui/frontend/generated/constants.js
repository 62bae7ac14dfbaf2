// Written by `python -m scripts.frontend` from the Python types. Do not edit.

export const SUPPORT = 1;
export const AT_BOUND = 2;
export const WRONG = 4;
export const IDLE = 8;
export const BREAKS_KKT = 16;
export const PAGE_NAMES = ["playground", "solver", "lift", "compare", "multiclass", "tune", "lessons"];
export const UPLOAD_PIECE = 1048576;
export const LAUNCH_FILE = "launch";
export const SCENE_FILE_HEADER = {"format": "svmviz scene", "version": 1};
export const MAX_ANNOTATIONS = 200;
export const MAX_STROKE = 200;
export const MAX_LABEL = 100;
