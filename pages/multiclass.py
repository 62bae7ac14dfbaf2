from svmviz.ui.workbench import show

show("multiclass")
