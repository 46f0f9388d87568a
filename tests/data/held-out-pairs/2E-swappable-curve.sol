// The admin can replace the pricing library behind savers' backs; the fix lets it be wired only once.
pragma solidity 0.8.39;

interface ICurve {
    function penalty(uint256 amount) external view returns (uint256);
}

abstract contract Wired {
    address public immutable admin = msg.sender;
    ICurve public curve;

    function wire(ICurve next) external {
        require(msg.sender == admin, "not admin");
        require(address(next) != address(0), "zero curve");
        require(address(curve) == address(0), "already wired"); //+
        curve = next;
    }
}

contract TermSavings is Wired {
    mapping(address => uint256) public saved;

    function save() external payable {
        require(address(curve) != address(0), "not wired");
        saved[msg.sender] += msg.value;
    }

    function exit() external {
        uint256 amount = saved[msg.sender];
        saved[msg.sender] = 0;
        uint256 fee = curve.penalty(amount);
        payable(admin).transfer(fee);
        payable(msg.sender).transfer(amount - fee);
    }
}
