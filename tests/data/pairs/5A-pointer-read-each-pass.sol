// The loop rereads the same storage fields through a pointer; the fix copies the struct to memory.
pragma solidity 0.8.39;

contract BondingCurve {
    struct Curve { uint256 base; uint256 slope; }
    mapping(uint256 => Curve) private curves;
    address public immutable curator = msg.sender;

    function configure(uint256 id, uint256 base, uint256 slope) external {
        require(msg.sender == curator, "curator");
        curves[id] = Curve(base, slope);
    }

    function quote(uint256 id, uint256 count) external view returns (uint256 cost) {
        require(count <= 100, "count");
        Curve storage c = curves[id]; //-
        Curve memory c = curves[id]; //+
        uint256 i;
        while (i < count) {
            cost += c.base + c.slope * i * i;
            ++i;
        }
    }
}
