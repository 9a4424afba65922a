// The theory functions for formulas. A formula can call the entries above it.
#include "musr/table_sizes.h"
#include "theory/theory.h"

extern const char musr_dawson_source[], musr_kubo_toyabe_source[];

#define NAMES(...) ((const char *const[]){__VA_ARGS__})

// The last `optional` arguments may be left out.
#define FORMULA_WITH(optional, title, about, text, ...)                                            \
  YOKE_SPEC(yoke_function, .name = (title), .help = (about), .formula = (text),                    \
            .argument_count = YOKE_COUNT(NAMES(__VA_ARGS__)),                                      \
            .argument_names = NAMES(__VA_ARGS__), .optional_count = (optional))
#define FORMULA(...) FORMULA_WITH(0, __VA_ARGS__)

// All arguments but the first, the time, go into the table.
#define TABULATED(title, about, count, size)                                                       \
  YOKE_SPEC(yoke_function, .name = (title), .help = (about), .argument_count = (count),            \
            .source = musr_kubo_toyabe_source, .table_size = (size),                               \
            .table_arguments = (1U << (count)) - 2)

const yoke_function *const musr_theory_functions[] = {
    // Parts that several functions share.
    FORMULA("musr_angle", "the precession angle", "pi/180*phi + 2*pi*nu*t", "t", "phi", "nu"),
    FORMULA("musr_dip", "the form of the zero-field functions", "1/3 + 2/3*(1 - u)*exp(-v)", "u",
            "v"),
    FORMULA(
        "musr_narrowing", "(exp(-x) - 1 + x)/x^2, which is 1/2 at 0",
        "abs(x) < 0.05 ? 1/2 - x*(1/6 - x*(1/24 - x*(1/120 - x*(1/720 - x*(1/5040 - x/40320)))))"
        " : (expm1(-x) + x)/x^2",
        "x"),

    // Relaxation.
    FORMULA("const", "a constant", "A", "t", "A"),
    FORMULA("asymmetry", "a constant", "A", "t", "A"),
    FORMULA_WITH(5, "polynom", "a polynomial around s",
                 "c0 + (t - s)*(c1 + (t - s)*(c2 + (t - s)*(c3 + (t - s)*(c4 + (t - s)*c5))))", "t",
                 "s", "c0", "c1", "c2", "c3", "c4", "c5"),
    FORMULA("simplExpo", "exponential relaxation", "exp(-lambda*t)", "t", "lambda"),
    FORMULA("generExpo", "stretched exponential relaxation",
            "lambda*t < 0 && beta != floor(beta) ? 0 : exp(-(lambda*t)^beta)", "t", "lambda",
            "beta"),
    FORMULA("simpleGss", "Gaussian relaxation", "exp(-(sigma*t)^2/2)", "t", "sigma"),
    FORMULA("abragam", "Gaussian relaxation with motional narrowing",
            "exp(-(sigma*t)^2*musr_narrowing(gamma*t))", "t", "sigma", "gamma"),
    FORMULA("rdAnisoHf", "a random anisotropic hyperfine coupling",
            "(1 - nu*t/2)*exp(-nu*t/2)/6 + (1 - nu*t/4)*exp(-(nu + 2.44949*lambda)/4*t)/3", "t",
            "nu", "lambda"),

    // Zero field.
    FORMULA("statGssKt", "the static Gaussian Kubo-Toyabe function",
            "musr_dip((sigma*t)^2, (sigma*t)^2/2)", "t", "sigma"),
    FORMULA("statExpKT", "the static Lorentzian Kubo-Toyabe function", "musr_dip(a*t, a*t)", "t",
            "a"),
    FORMULA("combiLGKT", "the Kubo-Toyabe function for both kinds of field at once",
            "musr_dip(lambda*t + (sigma*t)^2, lambda*t + (sigma*t)^2/2)", "t", "lambda", "sigma"),
    FORMULA("strKT", "the stretched Kubo-Toyabe function",
            "beta < 0.1 ? 1/3 : musr_dip((sigma*t)^beta, (sigma*t)^beta/beta)", "t", "sigma",
            "beta"),
    FORMULA("musr_glass", "spinGlass, from its dynamic and static exponents",
            "exp(-sqrt(w))/3 + 2/3*(1 - u/sqrt(w + u))*exp(-sqrt(w + u))", "w", "u"),
    FORMULA("spinGlass", "a spin glass with the order parameter q",
            "lambda*t == 0 ? 1 : musr_glass(abs(4*lambda^2*(1 - q)/gamma*t), q*(lambda*t)^2)", "t",
            "lambda", "gamma", "q"),

    // Longitudinal field.
    TABULATED("statGssKTLF", "statGssKt in a longitudinal field", 3, MUSR_STATIC_TABLE_SIZE),
    TABULATED("statExpKTLF", "statExpKT in a longitudinal field", 3, MUSR_STATIC_TABLE_SIZE),
    TABULATED("musr_coarse_gauss", "dynGssKTLF without a shift", 4, MUSR_DYNAMIC_TABLE_SIZE),
    FORMULA_WITH(1, "dynGssKTLF", "statGssKTLF with hopping, as musrfit computes it",
                 "t < shift ? abs(sigma) < 1e-6 : "
                 "musr_coarse_gauss(abs(Gamma/sigma) > 5 ? t : t - shift, nu, sigma, Gamma)",
                 "t", "nu", "sigma", "Gamma", "shift"),
    TABULATED("dynExpKTLF", "statExpKTLF with hopping, as musrfit computes it", 4,
              MUSR_DYNAMIC_TABLE_SIZE),
    TABULATED("dynGssKTLF_textbook", "statGssKTLF with hopping", 4, MUSR_DYNAMIC_TABLE_SIZE),
    TABULATED("dynExpKTLF_textbook", "statExpKTLF with hopping", 4, MUSR_DYNAMIC_TABLE_SIZE),

    // Precession.
    FORMULA("TFieldCos", "precession", "cos(musr_angle(t, phi, nu))", "t", "phi", "nu"),
    FORMULA("bessel", "precession in an incommensurate order", "j0(musr_angle(t, phi, nu))", "t",
            "phi", "nu"),
    FORMULA("internFld", "precession in a magnet",
            "alpha*TFieldCos(t, phi, nu)*exp(-lambdaT*t) + (1 - alpha)*exp(-lambdaL*t)", "t",
            "alpha", "phi", "nu", "lambdaT", "lambdaL"),
    FORMULA("internBsl", "precession in an incommensurate magnet",
            "alpha*bessel(t, phi, nu)*exp(-lambdaT*t) + (1 - alpha)*exp(-lambdaL*t)", "t", "alpha",
            "phi", "nu", "lambdaT", "lambdaL"),
    FORMULA("musr_swing", "the oscillation in a disordered magnet",
            "nu < 0.01 ? 1 - slow*t : cos(2*pi*nu*t) - fast/(2*pi*nu)*sin(2*pi*nu*t)", "t", "nu",
            "slow", "fast"),
    FORMULA("internFldGK", "a magnet with Gaussian disorder",
            "alpha*musr_swing(t, nu, sigma^2*t, sigma^2*t)*simpleGss(t, sigma)"
            " + (1 - alpha)*generExpo(t, lambda, beta)",
            "t", "alpha", "nu", "sigma", "lambda", "beta"),
    FORMULA("internFldLL", "a magnet with Lorentzian disorder, as musrfit computes it",
            "alpha*musr_swing(t, nu, a, lambda)*exp(-a*t) + (1 - alpha)*generExpo(t, lambda, beta)",
            "t", "alpha", "nu", "a", "lambda", "beta"),
    FORMULA("internFldLL_textbook", "a magnet with Lorentzian disorder",
            "alpha*musr_swing(t, nu, a, a)*exp(-a*t) + (1 - alpha)*generExpo(t, lambda, beta)", "t",
            "alpha", "nu", "a", "lambda", "beta"),
    FORMULA("muMinusExpTF", "the decay and precession of negative muons",
            "N*exp(-t/tau)*(1 + A*exp(-lambda*t)*TFieldCos(t, phi, nu))", "t", "N", "tau", "A",
            "lambda", "phi", "nu"),

    // A field distribution of two half Gaussians, with the weights w and 1 - w.
    YOKE_SPEC(yoke_function, .name = "musr_dawson", .help = "Dawson's integral",
              .argument_count = 1, .source = musr_dawson_source),
    FORMULA("musr_skew", "skewedGss, from its angle and its scaled times",
            "cos(angle)*(w*exp(-low^2) + (1 - w)*exp(-high^2))"
            " + (abs(low) > 26.7776 || abs(high) > 26.7776 ? 0"
            " : 2/sqrt(pi)*sin(angle)*(w*musr_dawson(low) - (1 - w)*musr_dawson(high)))",
            "angle", "w", "low", "high"),
    FORMULA("skewedGss", "precession in a skewed Gaussian distribution",
            "musr_skew(musr_angle(t, phi, nu), low || high ? abs(low)/(abs(low) + abs(high)) : 1/2,"
            " abs(low)/sqrt(2)*t, abs(high)/sqrt(2)*t)",
            "t", "phi", "nu", "low", "high"),

    // Noakes and Kalvius: Gaussian fields whose width has a Gaussian spread R. These take the shift
    // as an argument, since they are 1 where the time without it is negative.
    FORMULA("musr_spread", "exp(-u/2), averaged over the widths",
            "exp(-u/(1 + R^2*u)/2)/sqrt(1 + R^2*u)", "u", "R"),
    FORMULA("musr_spread_dip", "the Kubo-Toyabe function, averaged over the widths",
            "1/3 + 2/3*(1 - u/(1 + R^2*u))/(1 + R^2*u)*musr_spread(u, R)", "u", "R"),
    // A rate of exactly 0 keeps its slope, so that a fit can leave a bound there.
    FORMULA("musr_dephasing", "(Delta t)^2, narrowed by motion",
            "2*(Delta*t)^2*musr_narrowing((Gamma != 0 && Gamma < 1e-6 ? 0 : Gamma)*t)", "t",
            "Delta", "Gamma"),
    FORMULA_WITH(1, "staticNKZF", "static disorder in zero field",
                 "t < 0 ? 1 : musr_spread_dip((Delta*(t - shift))^2, R)", "t", "Delta", "R",
                 "shift"),
    FORMULA_WITH(1, "staticNKTF", "static disorder in a transverse field",
                 "t < 0 ? 1 : TFieldCos(t - shift, phi, nu)*musr_spread((Delta*(t - shift))^2, R)",
                 "t", "phi", "nu", "Delta", "R", "shift"),
    FORMULA_WITH(1, "dynamicNKZF", "fluctuating disorder in zero field",
                 "t < 0 ? 1 : musr_spread(2*musr_dephasing(t - shift, Delta, Gamma), R)", "t",
                 "Delta", "R", "Gamma", "shift"),
    FORMULA_WITH(1, "dynamicNKTF", "fluctuating disorder in a transverse field",
                 "t < 0 ? 1 : TFieldCos(t - shift, phi, nu)"
                 "*musr_spread(musr_dephasing(t - shift, Delta, Gamma), R)",
                 "t", "phi", "nu", "Delta", "R", "Gamma", "shift"),
    NULL};
