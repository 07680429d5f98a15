import { Maximize, Minus, Plus } from 'lucide-preact';
import { defineTexts } from '../../lib/i18n/texts';
import { IconButton } from '../../ui';

const t = defineTexts({
  zoomIn: ['Zoom in', '放大'],
  zoomOut: ['Zoom out', '缩小'],
  fit: ['Show all', '适应窗口'],
});

interface Props {
  /** 1 is in, and -1 is out. */
  onZoom: (direction: number) => void;
  onFit: () => void;
}

export function ZoomButtons({ onZoom, onFit }: Props) {
  return (
    <div class="diagram-zoom no-print">
      <IconButton isSmall icon={Minus} label={t('zoomOut')} onClick={() => onZoom(-1)} />
      <IconButton isSmall icon={Maximize} label={t('fit')} onClick={onFit} />
      <IconButton isSmall icon={Plus} label={t('zoomIn')} onClick={() => onZoom(1)} />
    </div>
  );
}
