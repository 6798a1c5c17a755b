// The least WebGL that draws coloured lines.

import type { mat4 } from 'gl-matrix';

const VERTEX_SHADER = `#version 300 es
uniform mat4 worldToClip;
layout(location = 0) in vec3 position;
void main() { gl_Position = worldToClip * vec4(position, 1); }`;

const FRAGMENT_SHADER = `#version 300 es
precision mediump float;
uniform vec3 colour;
out vec4 pixel;
void main() { pixel = vec4(colour, 1); }`;

function createProgram(gl: WebGL2RenderingContext) {
  const program = gl.createProgram();
  for (const [kind, source] of [
    [gl.VERTEX_SHADER, VERTEX_SHADER],
    [gl.FRAGMENT_SHADER, FRAGMENT_SHADER],
  ] as const) {
    const shader = gl.createShader(kind) as WebGLShader;
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  return program;
}

export function createLinePainter(canvas: HTMLCanvasElement) {
  const gl = canvas.getContext('webgl2');
  if (!gl) throw new Error('This example needs WebGL 2');
  const program = createProgram(gl);
  // biome-ignore lint/correctness/useHookAtTopLevel: WebGL's call, and no hook of React's.
  gl.useProgram(program);
  gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
  gl.enableVertexAttribArray(0);
  gl.vertexAttribPointer(0, 3, gl.FLOAT, false, 0, 0);

  return {
    beginFrame(worldToClip: mat4) {
      const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((size) =>
        Math.round(size * devicePixelRatio),
      );
      if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
      gl.viewport(0, 0, width, height);
      gl.clear(gl.COLOR_BUFFER_BIT);
      gl.uniformMatrix4fv(gl.getUniformLocation(program, 'worldToClip'), false, worldToClip);
    },
    draw(lines: Float32Array, colour: number[]) {
      gl.uniform3fv(gl.getUniformLocation(program, 'colour'), colour);
      gl.bufferData(gl.ARRAY_BUFFER, lines, gl.STREAM_DRAW);
      gl.drawArrays(gl.LINES, 0, lines.length / 3);
    },
  };
}
