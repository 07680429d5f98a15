import { dirname, relative, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import hooks from 'eslint-plugin-react-hooks';
import typescript from 'typescript-eslint';

const MARKUP = 'Users’ text must stay text.';

/** An assertion on a page that may not have been drawn yet. */
const ONE_LOOK =
  'CallExpression:matches([callee.name="assert"], [callee.property.name=/^(ok|equal|deepEqual)$/])' +
  ' > AwaitExpression > CallExpression' +
  '[callee.property.name=/^(count|inputValue|is(Visible|Checked|Disabled|Enabled)|all\\w*Text\\w*)$/]';

/** Each may import only itself and those before it. No feature imports another. */
const FLOORS = [
  ...['lib/store', 'lib/i18n', 'lib/api', 'lib/router'],
  'ui',
  ...['domain/people', 'domain/session', 'domain/filters', 'domain/files'],
  ...['domain/lists', 'domain/sheets'],
  ...['domain/forms', 'domain/diagram', 'domain/steps'],
  ...['domain/workflow', 'domain/reject', 'domain/request'],
  'modeling',
  'features',
  'app',
];

function placeOf(file) {
  const path = relative(resolve(dirname(fileURLToPath(import.meta.url)), 'src'), file);
  const floor = FLOORS.findIndex((name) => new RegExp(`^${name}([/.]|$)`).test(path));
  return {
    floor,
    name: FLOORS[floor] === 'features' ? path.split('/', 2).join('/') : FLOORS[floor],
  };
}

const floors = {
  create: (context) => ({
    ':matches(ImportDeclaration, ImportExpression, [type=/^Export/]) > Literal.source'(node) {
      if (!node.value.startsWith('.')) return;
      const from = placeOf(context.filename);
      const to = placeOf(resolve(dirname(context.filename), node.value));
      if (from.floor < 0) context.report({ node, message: 'Add this folder to FLOORS.' });
      else if (to.floor >= from.floor && to.name !== from.name)
        context.report({ node, message: `${from.name} may not import ${to.name}.` });
    },
  }),
};

export default typescript.config(
  { ignores: ['dist', '.cache', 'eslint.config.js'] },
  typescript.configs.strictTypeChecked,
  {
    languageOptions: { parserOptions: { projectService: true } },
    plugins: { 'react-hooks': hooks },
    rules: {
      eqeqeq: ['error', 'always', { null: 'ignore' }],
      'react-hooks/rules-of-hooks': 'error',
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
      '@typescript-eslint/no-confusing-void-expression': ['error', { ignoreArrowShorthand: true }],
      '@typescript-eslint/no-floating-promises': [
        'error',
        {
          allowForKnownSafeCalls: [
            { from: 'package', package: 'node:test', name: ['test', 'describe'] },
          ],
        },
      ],
      'no-restricted-syntax': [
        'error',
        { selector: 'JSXAttribute[name.name="dangerouslySetInnerHTML"]', message: MARKUP },
        { selector: 'AssignmentExpression[left.property.name="innerHTML"]', message: MARKUP },
      ],
    },
  },
  {
    files: ['tests/**/*.test.ts'],
    ignores: ['tests/task/hidden.test.ts'], // A hidden value must not show even for a moment.
    rules: { 'no-restricted-syntax': ['error', { selector: ONE_LOOK, message: 'Use becomes().' }] },
  },
  {
    files: ['src/*/**/*.{ts,tsx}'],
    plugins: { backflow: { rules: { floors } } },
    rules: { 'backflow/floors': 'error' },
  },
);
