// Imported by a test, this draws with our patched Ink. As a worker, which Node loads by itself, it draws with stock Ink.
import { parentPort, workerData } from 'node:worker_threads';
import chalk from 'chalk';
import { Box, renderToString, Text } from 'ink';
import { createElement } from 'react';

const element = (node) =>
  typeof node === 'string'
    ? node
    : createElement(node.box ? Box : Text, node.box ?? node.text, ...node.children.map(element));

export function frameOf(tree, columns) {
  chalk.level = 1;
  return renderToString(element(tree), { columns });
}

if (workerData === 'stock') parentPort.on('message', (given) => parentPort.postMessage(frameOf(...given)));
