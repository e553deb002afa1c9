import js from '@eslint/js';
import reactHooks from 'eslint-plugin-react-hooks';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import ts from 'typescript-eslint';

/** Imports point one way: time-logger -> app, workers, sw -> offline -> domain <- server. */
function layer(folder, forbiddenLayers, forbiddenPackages = []) {
  const patterns = [
    {
      regex: `^(\\.\\./)+(${forbiddenLayers.join('|')})/`,
      message: `src/${folder} may not depend on that layer.`,
    },
    ...forbiddenPackages.map((regex) => ({
      regex,
      message: `src/${folder} may not use that package.`,
    })),
  ];
  return {
    files: [`src/${folder}/**`],
    ignores: ['**/*.test.ts'],
    rules: { 'no-restricted-imports': ['error', { patterns }] },
  };
}

const BROWSER_LAYERS = ['time-logger', 'app', 'workers', 'sw', 'offline'];
const SERVER_LAYERS = ['server', 'simulators'];

export default defineConfig(
  { ignores: ['dist', 'data', 'test-results'] },
  js.configs.recommended,
  ts.configs.recommended,
  { languageOptions: { globals: globals.node }, rules: { eqeqeq: 'error' } },
  {
    files: ['src/**/*.{ts,tsx}'],
    ignores: ['**/*.test.ts'],
    extends: [ts.configs.strictTypeChecked, ts.configs.stylisticTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      'max-lines': ['error', { max: 300 }],
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-confusing-void-expression': [
        'error',
        { ignoreArrowShorthand: true, ignoreVoidReturningFunctions: true },
      ],
      // It is slow, and the compiler allows no enums here.
      '@typescript-eslint/no-unsafe-enum-assignment': 'off',
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
      '@typescript-eslint/switch-exhaustiveness-check': [
        'error',
        { considerDefaultExhaustiveForUnions: true },
      ],
    },
  },
  // Vitest and Playwright read what a fixture needs from its pattern, even when that is nothing.
  {
    files: ['tests/**'],
    rules: { 'no-empty-pattern': ['error', { allowObjectPatternsAsParameters: true }] },
  },
  { files: ['src/app/**', 'src/time-logger/**'], extends: [reactHooks.configs.flat.recommended] },
  layer('domain', [...BROWSER_LAYERS, ...SERVER_LAYERS], ['^node:', '^react', '^dexie']),
  layer('offline', ['time-logger', 'app', 'workers', 'sw', ...SERVER_LAYERS], ['^node:', '^react']),
  layer('workers', ['time-logger', 'app', 'sw', ...SERVER_LAYERS], ['^node:', '^react']),
  layer('sw', ['time-logger', 'app', 'workers', ...SERVER_LAYERS], ['^node:', '^react']),
  layer('time-logger', ['workers', 'sw', ...SERVER_LAYERS], ['^node:']),
  layer('app', ['time-logger', 'sw', ...SERVER_LAYERS], ['^node:']),
  layer('server', [...BROWSER_LAYERS, 'simulators']),
  layer('simulators', BROWSER_LAYERS),
);
