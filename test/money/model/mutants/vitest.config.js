import usual from '../../../../vitest.config.js';
import { withFaults } from './faults.js';

const here = 'test/money/model/mutants';

export default {
  ...usual,
  plugins: [...usual.plugins, { name: 'plant-faults', enforce: 'pre', transform: withFaults }],
  test: {
    ...usual.test,
    projects: [
      { extends: true, test: { name: 'model', include: [`${here}/hunt.js`] } },
      {
        extends: true,
        test: { name: 'examples', include: ['test/guards/*.test.{js,jsx}'], setupFiles: [`${here}/examples.js`] },
      },
    ],
  },
};
