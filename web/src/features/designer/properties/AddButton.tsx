import { Plus } from 'lucide-preact';
import { common } from '../../../lib/i18n/common';
import { Button } from '../../../ui';

export function AddButton({ label, onClick }: { label?: string; onClick: () => void }) {
  return (
    <div>
      <Button isSmall icon={Plus} onClick={onClick}>
        {label ?? common('add')}
      </Button>
    </div>
  );
}
