FROM python:3.12-slim

COPY . /tmp/source
RUN pip install --no-cache-dir /tmp/source && rm -r /tmp/source && useradd --create-home svmviz
USER svmviz

# Machine code is cached for one kind of processor. Naming a common one lets the image
# start compiled on any recent x86-64 host. On Arm, build with CPU_NAME=generic.
ARG CPU_NAME=x86-64-v3
ENV NUMBA_CPU_NAME=$CPU_NAME NUMBA_CPU_FEATURES=""
RUN python -c "from svmviz.runtime.warm_up import compile_solver; compile_solver()"

EXPOSE 8501
CMD ["svmviz", "--host", "0.0.0.0", "--port", "8501", "--no-browser"]
