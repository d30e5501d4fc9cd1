// What judges call their verdict, as parts of patterns on plain text. They often answer in the rubric's language.

export const SCORE_WORDS =
  "score|评分|得分|分数|評分|分數|スコア|点数|점수|puntuación|puntaje|calificación|pontuação|punteggio|punktzahl|bewertung|оценка";

export const LABEL_WORDS = "label|标签|標籤|ラベル|etiqueta|étiquette|etichetta|метка";

export const VERDICT_WORDS = "verdict|judge?ment|结论|判定|판정|veredicto|veredito|verdetto|urteil|вердикт";

export const FINAL_WORDS = "(?:final|overall|total|итоговая|общая|최종) |最终的?|最終的?な?|综合|总体|总|gesamt";

/** After a label, it says that the label is the one chosen. */
export const CHOSEN =
  "(?: is (?:the |clearly |slightly |much )?(?:better|best|preferred|preferable|superior|winner)(?: (?:one|response|answer|output|choice))?| wins| ?(?:更好|更优|更佳|胜出))(?: overall)?";
