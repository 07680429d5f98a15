/** The designer's first view: the process as cards from top to bottom. */
import { Plus, Settings2 } from 'lucide-preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Moddle } from '../../../domain/diagram/bpmn';
import { isDefault, isEnd, type Item, type Sequence } from '../../../domain/diagram/stepList';
import { STEP_ICONS, stepKindName, stepKindOf } from '../../../domain/steps/kinds';
import { branchTitle, StepTree } from '../../../domain/steps/StepTree';
import { common } from '../../../lib/i18n/common';
import { defineTexts } from '../../../lib/i18n/texts';
import type { Editor } from '../../../modeling/editor';
import { kindInList } from '../../../modeling/kinds';
import { Button, Menu } from '../../../ui';
import type { Prospect } from '../api';
import { ZoomButtons } from '../../../domain/diagram/ZoomButtons';
import { ListActions } from './actions';
import { NEW_KINDS } from './creating';
import { StepCard } from './StepCard';
import './step-list.css';
import { useSummaries } from './summaries';

const t = defineTexts({
  list: ['Steps', '审批步骤'],
  add: ['Add a step after {name}', '在“{name}”之后添加'],
  addBranch: ['Add a branch', '添加分支'],
  moveHere: ['Move here', '移到此处'],
  moveAfter: ['Move here, after {name}', '移到此处：“{name}”之后'],
  moving: ['Choose a new place for “{name}”.', '请为“{name}”选择新的位置。'],
  settings: ['Process settings', '流程设置'],
});

const ZOOM = { min: 0.3, max: 1, step: 0.1 };

const titleOf = (node: Moddle) => (node.name?.trim() ? node.name : kindInList(node));

const cardOf = (element: Moddle) =>
  document.querySelector<HTMLElement>(`[data-step="${CSS.escape(element.id)}"] > button`);

const firstSetting = () =>
  document.querySelector<HTMLElement>('.properties :is(input, select, textarea)');

/** Runs once the list and the panel show the change. */
const afterDrawing = (act: () => void) => void setTimeout(act);

/** Escape leads from the panel back to the card, as Enter led there. */
function useWayBack(editor: Editor) {
  useEffect(() => {
    function handle({ key, target, defaultPrevented }: KeyboardEvent) {
      const from = target as Element;
      if (key !== 'Escape' || defaultPrevented || from.closest('dialog')) return;
      if (from.closest('.properties')) cardOf(editor.subject)?.focus();
    }
    addEventListener('keydown', handle);
    return () => removeEventListener('keydown', handle);
  }, []);
}

interface Props {
  editor: Editor;
  process: Moddle;
  list: Sequence;
  /** Where the selected step can reject to. */
  prospects?: Prospect[];
  onPanel: (isWanted: boolean) => void;
}

export function StepList({ editor, process, list, prospects = [], onPanel }: Props) {
  const sheet = useRef<HTMLDivElement>(null);
  const [zoom, setZoom] = useState(1);
  const [carried, setCarried] = useState<Item>();
  const summaries = useSummaries(editor, process);
  const { subject } = editor;
  useWayBack(editor);
  useLayoutEffect(() => setCarried(undefined), [list]);
  useLayoutEffect(() => {
    const shown = cardOf(subject) ?? cardOf(list.head);
    shown?.scrollIntoView({ block: 'nearest', inline: 'center' });
  }, [zoom]);
  useEffect(() => {
    cardOf(subject)?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  }, [subject]);

  function open(element: Moddle, entersPanel: boolean) {
    editor.select(element.id);
    onPanel(true);
    if (!entersPanel) return;
    afterDrawing(() => {
      const input = firstSetting();
      input?.focus();
      if (input instanceof HTMLInputElement) input.select();
    });
  }
  const actions = new ListActions(editor, process, list, (element, isNew) => {
    open(element, isNew);
    if (!isNew) afterDrawing(() => cardOf(element)?.focus());
  });
  function pickUp(item: Item) {
    setCarried(item);
    onPanel(false);
    afterDrawing(() =>
      sheet.current?.querySelector<HTMLElement>('.step-drop')?.focus({ preventScroll: true }),
    );
  }
  function putBack() {
    if (carried) cardOf(carried.node)?.focus();
    setCarried(undefined);
  }
  function zoomTo(wanted: number) {
    setZoom(Math.min(ZOOM.max, Math.max(ZOOM.min, wanted)));
  }
  function showAll() {
    const { clientWidth = 0, clientHeight = 0, firstElementChild } = sheet.current ?? {};
    const { width = 1, height = 1 } = firstElementChild?.getBoundingClientRect() ?? {};
    zoomTo(zoom * Math.min(clientWidth / width, clientHeight / height));
  }

  const about = (element: Moddle) => ({
    editor,
    element,
    onOpen: (isByKeyboard: boolean) => open(element, isByKeyboard),
  });
  const branchTitles = new Map<Moddle, string>();

  function card(item: Item, within: Sequence) {
    const { node } = item;
    const kind = stepKindOf(node);
    const offered = prospects.find(({ activityId }) => activityId === node.id)?.offered;
    const addBranch = item.branches && actions.branchAdder(item);
    const shown = (
      <StepCard
        {...about(node)}
        {...summaries.ofStep(node)}
        handler={item.handler}
        title={titleOf(node)}
        icon={STEP_ICONS[kind]}
        classes={[
          `step-${kind}`,
          item.branches && 'is-fork',
          isEnd(item) && 'is-pill',
          offered && `is-${offered}`,
          carried?.node === node && 'is-carried',
        ]}
        hasMenu={kind !== 'start' && (item.branches ? !!addBranch : !isEnd(item))}
        menu={() => actions.ofItem(item, within, () => pickUp(item))}
      />
    );
    if (!item.branches) return shown;
    return (
      <>
        {shown}
        <div class="step-gap step-stem">
          {addBranch && (
            <button type="button" class={`step-pill step-${kind}`} onClick={addBranch}>
              <Plus />
              {t('addBranch')}
            </button>
          )}
        </div>
      </>
    );
  }

  function branchHead(fork: Item, branch: Sequence) {
    branchTitles.set(branch.head, branchTitle(fork, branch));
    return (
      <StepCard
        {...about(branch.head)}
        {...summaries.ofBranch(fork, branch)}
        title={branchTitle(fork, branch)}
        classes={[`step-${stepKindOf(fork.node)}`, 'is-branch']}
        hasMenu={!isDefault(fork, branch)}
        menu={() => actions.ofBranch(fork, branch)}
      />
    );
  }

  function gap(within: Sequence, index: number) {
    const before = within.items[index - 1]?.node ?? within.head;
    const name = branchTitles.get(before) ?? titleOf(before);
    if (carried) {
      const move = actions.mover(carried, { within, index });
      return (
        move && (
          <button
            type="button"
            class="step-pill step-drop"
            aria-label={t('moveAfter', { name })}
            onClick={move}
          >
            {t('moveHere')}
          </button>
        )
      );
    }
    const kinds = () =>
      NEW_KINDS.map((kind) => ({
        label: stepKindName(kind),
        icon: STEP_ICONS[kind],
        className: `step-${kind}`,
        onSelect: () => actions.add({ within, index }, kind),
      }));
    return (
      <Menu items={kinds} buttonClass="step-add" label={t('add', { name })}>
        <Plus />
      </Menu>
    );
  }

  return (
    <section
      class="step-list"
      aria-label={t('list')}
      onKeyDown={({ key }) => key === 'Escape' && putBack()}
    >
      <div class="step-tools">
        <Button isSmall icon={Settings2} onClick={({ detail }) => open(process, detail === 0)}>
          {t('settings')}
        </Button>
      </div>
      {carried && (
        <div class="trace-bar" role="status">
          <span class="grow">{t('moving', { name: titleOf(carried.node) })}</span>
          <Button isSmall onClick={putBack}>
            {common('cancel')}
          </Button>
        </div>
      )}
      <div
        ref={sheet}
        class="step-sheet"
        onClick={({ target }) => {
          if ((target as Element).closest('button, .popup')) return;
          editor.select(null);
          onPanel(false);
        }}
      >
        <div style={{ '--zoom': zoom }}>
          <StepTree list={list} card={card} branchHead={branchHead} gap={gap} />
        </div>
      </div>
      <ZoomButtons onZoom={(direction) => zoomTo(zoom + direction * ZOOM.step)} onFit={showAll} />
    </section>
  );
}
