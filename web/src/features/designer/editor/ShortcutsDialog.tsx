import { defineTexts, textIn, type Text } from '../../../lib/i18n/texts';
import { Dialog } from '../../../ui';

const t = defineTexts({
  title: ['Keyboard shortcuts', '快捷键'],
  hint: ['On a Mac, ⌘ stands for Ctrl.', '在 Mac 上，请用 ⌘ 代替 Ctrl。'],
});

const SHORTCUTS: [keys: string, Text][] = [
  ['A', ['Add at the selected element, or connect it', '在选中的节点处添加节点或连线']],
  ['N', ['Add any element', '添加任意节点']],
  ['E', ['Rename', '重命名']],
  ['R', ['Change its kind', '更改类型']],
  ['← ↑ → ↓', ['Move it', '移动节点']],
  ['Delete', ['Delete it', '删除节点']],
  ['Ctrl F', ['Find and select an element', '查找并选中节点']],
  ['Ctrl C', ['Copy', '复制']],
  ['Ctrl V', ['Paste', '粘贴']],
  ['Ctrl Z', ['Undo', '撤销']],
  ['Ctrl Y', ['Redo', '重做']],
  ['Enter', ['In the list: go from a card to its settings', '在步骤列表中：从卡片进入其设置']],
  ['Esc', ['In the list: go back to the card', '在步骤列表中：回到卡片']],
  ['Ctrl +', ['Zoom in', '放大']],
  ['Ctrl -', ['Zoom out', '缩小']],
];

export function ShortcutsDialog({ onClose }: { onClose: () => void }) {
  return (
    <Dialog title={t('title')} onClose={onClose}>
      <ul class="plain-list shortcuts">
        {SHORTCUTS.map(([keys, effect]) => (
          <li key={keys} class="row">
            <span class="grow">{textIn(effect)}</span>
            {keys.split(' ').map((key) => (
              <kbd key={key}>{key}</kbd>
            ))}
          </li>
        ))}
      </ul>
      <small class="muted">{t('hint')}</small>
    </Dialog>
  );
}
