/** Random step lists. BACKFLOW_TEST_LISTS asks for more of them. */
import assert from 'node:assert/strict';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import type { Box } from '../../src/domain/diagram/bpmn';
import type { Finding } from '../../src/lib/api/types';
import { browserTest } from '../harness/browser';
import { designer } from './drawing';
import { overlap } from './listing';
import { flows, line, requestModel, step } from './models';
import type { Picture, Report } from './random-lists';

const COUNT = Number(process.env.BACKFLOW_TEST_LISTS ?? 12);
const EDITS = 27;

/** As the list itself would not draw it: a branch that ends, and two that meet at a step. */
const HAND_DRAWN = requestModel(
  'drawn',
  '<exclusiveGateway id="size" default="size-boss"/><endEvent id="no" name="Too large"/>',
  step('finance', 'demo-cfo'),
  step('boss', 'demo-ceo'),
  flows('start size no'),
  flows('size finance boss end'),
  flows('size boss'),
);

async function bundled() {
  const { outputFiles } = await build({
    entryPoints: [fileURLToPath(new URL('random-lists.ts', import.meta.url))],
    bundle: true,
    write: false,
    globalName: 'lists',
    footer: { js: 'globalThis.lists = lists;' },
    loader: { '.css': 'empty' },
  });
  return outputFiles[0]?.text ?? '';
}

function faultsIn({ boxes, routes, spilt }: Picture): string[] {
  const stretches = routes.flatMap(({ id, waypoints }) =>
    waypoints.slice(1).map((to, index) => {
      const from = waypoints[index] ?? to;
      const [width, height] = [Math.abs(to.x - from.x), Math.abs(to.y - from.y)];
      return { id, x: Math.min(from.x, to.x), y: Math.min(from.y, to.y), width, height };
    }),
  );
  const pairs = <Each extends Box & { id: string }>(
    all: Each[],
    others: (index: number) => Each[],
  ) =>
    all.flatMap((a, index) =>
      others(index).flatMap((b) => (overlap(a, b) ? `${a.id} lies over ${b.id}` : [])),
    );
  return [
    ...spilt.map((id) => `the name of ${id} does not fit`),
    ...stretches.flatMap(({ id, width, height }) => (width && height ? `${id} is slanted` : [])),
    ...pairs(boxes, (index) => boxes.slice(index + 1)),
    ...pairs(stretches, (index) => [...boxes, ...stretches.slice(index + 1)]),
  ];
}

browserTest(
  'a random list is sound, comes back from its file, and is drawn cleanly',
  async ({ open }) => {
    const page = await open(designer, '/designer');
    await page.evaluate(await bundled());
    const seen = { depth: 0, moves: 0, shapes: 0, handlers: 0 };
    for (let seed = 1; seed <= COUNT; seed++) {
      const file = JSON.stringify(seed % 3 ? line('random') : HAND_DRAWN);
      const report = await page.evaluate<Report>(`lists.randomList(${file}, ${seed}, ${EDITS})`);
      const { first, edited, reopened, undone, redone } = report.outlines;
      const where = `seed ${seed}`;
      assert.deepEqual([where, reopened, undone, redone], [where, edited, first, edited]);
      for (const [expected, got] of report.moves) assert.equal(got, expected, where);
      assert.deepEqual([where, ...report.pictures.flatMap(faultsIn)], [where]);
      const { findings } = await designer.call<{ findings: Finding[] }>(
        'POST',
        '/models/validate',
        report.xml,
      );
      const faults = findings.filter(
        ({ severity, code }) => severity === 'error' || code === 'soundness-undecided',
      );
      assert.deepEqual([where, ...faults], [where]);
      seen.depth = Math.max(seen.depth, report.depth);
      seen.handlers += report.xml.match(/isForCompensation/g)?.length ?? 0;
      seen.moves += report.moves.length;
      seen.shapes = Math.max(seen.shapes, report.pictures[0]?.boxes.length ?? 0);
    }
    console.log(seen);
    assert(
      seen.depth >= 4 && seen.moves > 0 && seen.handlers > 0,
      'The lists were too plain to prove much.',
    );
  },
);
