"""What was computed, in the words of a paper's Methods section."""

from .analysis import Analysis

PAIRED_SHARES = "McNemar's exact test, with Tango's (1998) score interval"


def auc(analysis: Analysis) -> str:
    cases, text = analysis.sample.cases, "the variance of DeLong and others (1988)"
    if cases.is_clustered and analysis.is_guarded:
        text += ", summed by cluster"
    elif cases.is_clustered:
        text += ", in Obuchowski's (1997) form for clusters"
    if cases.is_weighted:
        text += ", with weighted placements"
    return text + _safeguards(analysis)


def delta(analysis: Analysis) -> str:
    text = "the delta method"
    if analysis.sample.cases.is_clustered:
        text += ", with the variance summed by cluster"
    return text + _safeguards(analysis)


def tuned(analysis: Analysis, has_limits: bool, draws: int) -> str:
    units = "clusters" if analysis.sample.cases.is_clustered else "cases"
    text = f"{draws:,} bootstrap resamples of {units}, with the threshold chosen again in each"
    if has_limits:
        text, own = f"percentiles of {text}", "widened to span the intervals at fixed thresholds"
    else:
        moved = "moved (Noma and others 2021) by the out-of-bag optimism"
        text = f"the interval at the chosen threshold, {moved} in {text}"
        own = "and widened to span its unmoved place"
    return f"{text}, {own} (thresholdlab's own rule)" if analysis.is_guarded else text


def paragraph(analysis: Analysis) -> str:
    sample, cases = analysis.sample, analysis.sample.cases
    published = Analysis(sample, "published")
    units = f"{cases.clusters:,} independent clusters" if cases.is_clustered else "independent"
    weights = "sampling weights" if cases.is_weighted else "equal weights"
    sentences = [f"Cases had {weights}, and were treated as {units}."]

    shares, bound = "Wilson's (1927)", "the exact one-sided binomial bound"
    if not analysis.is_iid:
        shares, bound = "Korn and Graubard's (1998)", "Korn and Graubard's one-sided bound"
    sentences += [
        f"Intervals for proportions are {shares}.",
        f"Those for other measures use {delta(published)}; ratios are on the log scale.",
    ]
    if sample.assumed_prevalence is not None:
        sentences.append(
            "The assumed prevalence is taken as known, and proportions that depend on it use the "
            "delta method on the logit scale (Mercaldo, Lau and Zhou 2007)."
        )
    sentences += [
        f"Those for the AUC, and for a difference in AUC, use {auc(published)}.",
        f"A guaranteed limit on sensitivity, specificity or the selection rate uses {bound}, in "
        "the rule of Tong, Feng and Li (2018). A guaranteed predictive value uses such tests in a "
        "fixed sequence (Angelopoulos and others 2021), with Wiens's (2003) fallback and "
        "thresholdlab's own starting points.",
    ]
    if analysis.is_guarded:
        sentences += _safeguards_in_full(analysis)
    return " ".join(sentences)


def _safeguards(analysis: Analysis) -> str:
    cluster = " and an unseen cluster" if analysis.sample.cases.is_clustered else ""
    text = f", guarded by half an extra case{cluster} (thresholdlab's own rule)"
    return text if analysis.is_guarded else ""


def _safeguards_in_full(analysis: Analysis) -> list[str]:
    sentences = [
        "By thresholdlab's own safeguard, adapted from Fay and Feuer (1997), each limit of a "
        "delta-method or AUC interval allows for half of one more case, of the kind that would "
        "move it most, and for skewness (Cornish–Fisher)."
    ]
    if not analysis.is_iid:
        sentences.append("Proportions and guarantees allow for a whole such case.")
    if analysis.sample.cases.is_clustered:
        sentences.append(
            "Variances by cluster are the jackknife's, with Student's t on Satterthwaite's degrees "
            "of freedom. Where cluster size goes with the scores, a second safeguard of "
            "thresholdlab's own adds one unseen, larger cluster."
        )
    return sentences
