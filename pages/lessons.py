from svmviz.ui.workbench import show

show("lessons")
