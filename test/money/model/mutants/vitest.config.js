import { mergeConfig } from 'vitest/config';
import usual, { project } from '../../../../vitest.config.js';
import { withFaults } from './faults.js';

const here = 'test/money/model/mutants';

const projects = [
  mergeConfig(project('model', { include: [`${here}/hunt.js`] }), {
    plugins: [{ name: 'plant-faults', enforce: 'pre', transform: withFaults }],
  }),
  mergeConfig(project('examples', { include: ['test/guards/*.test.{js,jsx}'] }), {
    test: { setupFiles: [`${here}/examples.js`] },
  }),
];

export default { test: { ...usual.test, projects } };
