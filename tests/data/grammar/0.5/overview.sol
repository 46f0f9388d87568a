// What 0.5 brought, and what 0.6 took away.
pragma solidity >=0.5.0 <0.6.0;
pragma experimental ABIEncoderV2;

interface Source { enum Kind { One, Two } function kind(bytes calldata) external view returns (Kind); }

contract Five {
    struct Pair { address payable to; uint[2] amounts; }
    Pair[] public pairs;
    bytes blob;

    constructor(Pair memory first) public { pairs.push(first); }
    function() external payable {}

    function run(Source source, bytes calldata data) external returns (uint8 power) {
        (bool ok, bytes memory answer) = address(source).call.value(1_000)(data);
        (Pair memory pair, address who) = abi.decode(answer, (Pair, address));
        address(uint160(who)).transfer(pair.amounts[0]);
        address(this).transfer(type(Empty).creationCode.length);
        pairs.pop();
        blob.push(0x01);
        pairs.length = 0;
        power = ok && source.kind(data) == Source.Kind.Two ? 2 ** power ** 2 : 1 << power;
        assembly { switch gas case 0 { pop(caller) } default { for {} 1 {} { break } } }
    }
}

contract Empty {}
