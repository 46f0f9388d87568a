// What 0.6 brought, and what 0.7 took away.
pragma solidity ^0.6.12;

struct Loose { uint a; }
enum Colour { Red, Green }

library Bits { function flip(uint x) internal pure returns (uint) { return ~x; } }
interface First { function size() external view returns (uint); }

abstract contract Shape {
    using Bits for uint;
    modifier checked() virtual { _; }
    function area() public view virtual returns (uint);
}

contract Six is First, Shape {
    uint public override size;
    uint immutable born = now;
    Loose[] list;

    receive() external payable {}
    fallback() external {}
    modifier checked() override { require(born > 1 gwei); _; }
    function area() public view override checked returns (uint) { return size.flip(); }

    function run(bytes calldata data) external payable returns (bytes4 id) {
        list.push().a = abi.decode(data[4:], (uint));
        try this.area{gas: 5000}() returns (uint got) {
            size = got;
        } catch Error(string memory why) {
            revert(why);
        } catch (bytes memory) {
            payable(address(this)).transfer(type(uint8).max);
        }
        this.run.value(1)(hex"00_11" hex"22");
        id = type(First).interfaceId ^ First.size.selector;
        assembly { function f(x) -> y { if x { leave } y := 1 } id := f(sload(size_slot)) }
    }
}
